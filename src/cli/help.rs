//! Helps a user to find the right command: the layout of `-h`, and hints for a wrong name.

use std::path::Path;

use clap::Command;

use super::{Tool, commands_called};

/// Gives the tool and each of its commands our layout of the help.
pub fn lay_out<T: Tool>(tool: Command) -> Command {
    let template = |commands: &str| {
        format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{commands}{{all-args}}{{after-help}}")
    };
    // clap cannot group commands, so its own list is hidden where there is a grouped one.
    let grouped = (!T::TASKS.is_empty()).then(|| commands_by_task::<T>(&tool));
    tool.help_template(template(grouped.as_deref().unwrap_or_default()))
        .mut_subcommands(|command| command.help_template(template("")).hide(grouped.is_some()))
}

/// A task stands to the left of its first command, since `-h` has no room for more lines.
fn commands_by_task<T: Tool>(tool: &Command) -> String {
    let mut text = "Commands:\n".to_owned();
    for (task, names) in T::TASKS {
        let mut label = format!("{task}:");
        for name in *names {
            let about = tool.find_subcommand(name).and_then(Command::get_about);
            let about = about.expect("a task lists only commands, and each has a description");
            text += &format!("  {:9}{name:11}{about}\n", std::mem::take(&mut label));
        }
    }
    text + "\n"
}

/// What a user may have meant by `word`, which is none of the tool's commands: the nearest of
/// those, and any other tool's command of that name. Nothing, if `word` may be a file.
pub fn meant_by(word: &str, tool: &Command) -> Vec<String> {
    if !word.bytes().all(|byte| byte.is_ascii_alphabetic()) || Path::new(word).exists() {
        return Vec::new();
    }
    let word = word.to_ascii_lowercase();
    if tool.find_subcommand(&word).is_some() {
        return vec![word];
    }
    let names = tool.get_subcommands().map(Command::get_name).chain(["--help", "--version"]);
    let distances = names.map(|name| (strsim::osa_distance(&word, name.trim_matches('-')), name));
    let is_near = |&(distance, name): &(usize, &str)| {
        distance <= word.len().max(3) / 3 || word.len() >= 3 && name.starts_with(&word)
    };
    let nearest = distances.filter(is_near).min().map(|(_, name)| name.to_owned());
    nearest.into_iter().chain(commands_called(&word)).collect()
}
