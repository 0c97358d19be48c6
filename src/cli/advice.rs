//! Turns what a domain says would help into the flags that do it.

use crate::figure::plot;
use crate::sudoku::Symbols;
use crate::text::Fault;
use crate::{automata, ballistics, strategy, sudoku};

/// The words of a fault, and after them the advice that goes with it.
pub fn explain(fault: &Fault) -> String {
    format!("{fault}{}", suffix(fault))
}

/// The advice to append to the message of a fault. It is empty if there is none.
pub fn suffix(fault: &Fault) -> String {
    let advice = (fault.remedy().map(for_automata))
        .or_else(|| fault.remedy().map(for_sudoku))
        .or_else(|| fault.remedy().map(for_plot).map(str::to_owned))
        .or_else(|| fault.remedy().map(for_ballistics).map(str::to_owned))
        .or_else(|| fault.remedy().map(for_strategy).map(str::to_owned));
    advice.map(|advice| format!("; {advice}")).unwrap_or_default()
}

fn for_automata(remedy: &automata::Remedy) -> String {
    use automata::Remedy::*;
    let advice = match remedy {
        FindRule(name) => return format!("name the folder that holds {name}.rule with --rules"),
        PassRuleOn => "give later commands this input as their --rule",
        ChooseRule => "name the rule with --rule",
        ChooseFileAsRule => "name this file with --rule",
        TakeEach => "ca-run identify, census and convert read a list with --each",
        WaitLonger => "give a longer --timeout",
        GiveSize => "give --size",
        Centre => "--size centres them",
        UseTorus => "traffic needs --edge torus",
        RemoveEdge => "--edge infinite takes it away",
        AnyEngine => "use --engine auto",
        MoreMemory => "--max-memory sets the limit",
        RunLonger => "-n N goes further",
        MorePhases => "--phases N looks for its first N generations",
        IgnorePosition => "--anywhere ignores that",
        DoNotList => "'ca-run stats' and '--to mc' have no such limit",
        NameGlyph => "use x and ., or name it with life --alive or --dead",
        NameLiveGlyph => "say which with life --alive",
        NameBothGlyphs => "give both --alive and --dead",
        ShowLess => "use --view or ca-run",
        ViewLast => "use --view last in the pipeline",
        ChooseFrames => "choose frames of one rule with --last or --at",
        FewerFrames => "take fewer with --every",
        ChooseColumns => "--x and --y name the columns",
        DrawBars => "--kind bar takes names among numbers",
        FitPicture => "leave out --scale, and it is made to fit",
    };
    advice.to_owned()
}

fn for_plot(remedy: &plot::Remedy) -> &'static str {
    match remedy {
        plot::Remedy::GroupRows => "--by COLUMN makes a series for each value of a column",
        plot::Remedy::ChooseKind => "--kind scatter or histogram takes any number of rows",
    }
}

fn for_sudoku(remedy: &sudoku::Remedy) -> String {
    use sudoku::Remedy::*;
    let advice = match *remedy {
        NameSymbols(size) => {
            let [zero, one] =
                [Symbols::from_zero, Symbols::usual].map(|alphabet| alphabet(size).summary(size));
            return format!("give --symbols {zero} or --symbols {one}");
        }
        NameSmallSize(size) => {
            return format!("if each line is a {size} board, give --size {}", size.side());
        }
        NameBoxes => "give --box WxH, --regions FILE or --variant jigsaw",
        NameRegions => "give --regions FILE, or a line '# regions: ...' above the board",
        NameJigsaw => "--variant jigsaw reads it",
        NameKind => "if it has no others, name its rules with --variant, such as 'classic'",
        StateKind => "state them as pipelab-variants(7) does, or reword the line",
        NameVariant => "--variant, --box and --regions hold for every board",
        NameMistake => "'hint --logic' looks for it",
        UseLogic => "'hint --logic' looks further",
        NameGivens => "if the board has entries, name the givens with --givens FILE",
    };
    advice.to_owned()
}

fn for_ballistics(remedy: &ballistics::Remedy) -> &'static str {
    match remedy {
        ballistics::Remedy::FewerPlanets => "choose some with --planet",
        ballistics::Remedy::ChooseGround => "give --ground round, or --ground flat to insist",
        ballistics::Remedy::AddDrag => "give --drag, or --wind 0",
        ballistics::Remedy::SetHeight => "--height sets another",
    }
}

fn for_strategy(remedy: &strategy::Remedy) -> &'static str {
    match remedy {
        strategy::Remedy::SetAside => "--rejects FILE sets such rows aside",
    }
}
