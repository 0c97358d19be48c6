//! Completion scripts: those of `clap_complete`, mended where they fail after a subcommand.

use clap::Command;
use clap_complete::Shell;

pub fn script(shell: Shell, command: &mut Command) -> String {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, command, &name, &mut script);
    let script = String::from_utf8_lossy(&script);
    let subcommands: Vec<_> = command.get_subcommands().map(Command::get_name).collect();
    match shell {
        // The hyphen of `ca-run` is spelled in one way where a state is set, and in another where
        // it is tested.
        Shell::Bash => script.replace(&name.replace('-', "__subcmd__"), &name.replace('-', "__")),
        Shell::Zsh if !subcommands.is_empty() => mend_zsh(&script, &name, &subcommands),
        // After a file, the flags are still those of the default command.
        Shell::Fish => {
            let (old, names) =
                (format!("__fish_{}_needs_command", name.replace('-', "_")), subcommands.join(" "));
            let mended = |flag| {
                (
                    format!("\"{old}\" {flag} "),
                    format!("\"not __fish_seen_subcommand_from {names}\" {flag} "),
                )
            };
            ["-s", "-l"]
                .map(mended)
                .iter()
                .fold(script.into_owned(), |script, (old, new)| script.replace(old, new))
        }
        _ => script.into_owned(),
    }
}

/// The script expects a file and then a subcommand, but the first word is either. After a file, the
/// flags are those of the first subcommand, which is the default. `-A` leaves all flags after that
/// word to the subcommand.
fn mend_zsh(script: &str, name: &str, subcommands: &[&str]) -> String {
    let choice = format!("\":: :_{name}_commands\"");
    let Some((head, rest)) = script.split_once(&choice) else { return script.to_owned() };
    let head = head.trim_end().rsplit_once('\n').map_or(head, |(head, _file)| head);
    let head = head.replacen("[@]}\" :", "[@]}\" -A '-*' :", 1);
    let (known, default) = (subcommands.join("|"), subcommands[0]);
    let rest = rest.replace("$line[2]", "$line[1]").replacen(
        "        case $line[1] in",
        &format!(
            "        [[ $line[1] = ({known}) ]] || line[1]={default}\n        case $line[1] in"
        ),
        1,
    );
    format!("{head}\n\":: :{{_alternative 'commands: :_{name}_commands' 'files: :_files'}}\"{rest}")
}
