//! Spellings, rule files, and random rules of every family for the tests of the engines.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{Library, Rule};
use crate::automata::world::Topology;
use crate::testing::{input, seeded};

fn named(name: &str) -> Rule {
    Library::default().rule(name).unwrap()
}

fn from_file(text: &str) -> Result<Rule, String> {
    Library::default().adopt(input(text), "Test").map_err(|fault| fault.to_string())
}

fn conditions(terms: &'static str) -> impl Strategy<Value = String> {
    let terms: Vec<_> = terms.split(' ').collect();
    subsequence(terms.clone(), 0..=terms.len()).prop_map(|terms| terms.concat())
}

fn notations() -> impl Strategy<Value = String> {
    let kinds = [
        ("1 2 3 4 5 6 7 8", ""),
        ("1 2 3 4 5 6", "H"),
        ("1 2 3 4", "V"),
        ("1c 2-a 3ejn 3y 4-qtw 5ak 6-c 7e 8", ""),
    ];
    select(kinds.to_vec()).prop_flat_map(|(terms, suffix)| {
        let states = select(vec!["", "", "", "", "/2", "/3", "/4", "/5", "/6", "/19", "/256"]);
        (conditions(terms), conditions("0"), conditions(terms), states).prop_map(
            move |(birth, zero, survival, states)| {
                format!("B{birth}/S{zero}{survival}{states}{suffix}")
            },
        )
    })
}

fn tables() -> impl Strategy<Value = String> {
    let kinds = [
        ("Moore", 8, "rotate4reflect"),
        ("Moore", 8, "rotate8"),
        ("vonNeumann", 4, "permute"),
        ("hexagonal", 6, "rotate3"),
        ("oneDimensional", 2, "none"),
    ];
    (select(kinds.to_vec()), 2..6u8).prop_flat_map(|((neighbourhood, count, symmetry), states)| {
        let terms = select(vec!["0", "0", "1", "a", "b", "{0,1}", "{a}", "{a}", "{a}", "{a}"]);
        let line =
            (vec(terms, count), 1..=count, 0..states).prop_map(|(mut terms, live, outcome)| {
                terms.insert(live, "{b}");
                format!("{},{outcome}\n", terms.join(","))
            });
        vec(line, 1..12).prop_map(move |lines| {
            let live = (1..states).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
            let header =
                format!("n_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n");
            format!("{header}var b={{{live}}}\nvar a={{0,b}}\n{}", lines.concat())
        })
    })
}

/// Two nodes at each depth, of which the first leads to state 0 if all cells are dead.
fn trees() -> impl Strategy<Value = String> {
    (select(vec![4, 8]), 2..5usize, vec(0..60usize, 72)).prop_map(
        |(neighbours, states, mut choices)| {
            let nodes = 2 * neighbours + 1;
            let mut text =
                format!("num_states={states}\nnum_neighbors={neighbours}\nnum_nodes={nodes}\n");
            for node in 0..nodes {
                text += &(node / 2 + 1).to_string();
                for state in 0..states {
                    let choice = choices.pop().filter(|_| node % 2 + state > 0).unwrap_or(0);
                    text += &format!(
                        " {}",
                        if node < 2 { choice % states } else { node / 2 * 2 - 2 + choice % 2 }
                    );
                }
                text += "\n";
            }
            text
        },
    )
}

pub fn rules() -> impl Strategy<Value = Rule> {
    prop_oneof![
        2 => select(vec!["Life", "Life", "23/3/4", "WireWorld", "LifeHistory"]).prop_map(named),
        2 => select(vec![
            "W110", "LifeSuper", "B2/S34HInvestigator", "B01234/S024VHistory", "JvN29", "Nobili32", "Hutton32",
            "R1,C2,S3-6,B4-5,NW12340B323", "R1,C3,S3-9,B4-6,NW121202121,021",
        ]).prop_map(named),
        2 => (conditions("1 2 3 4 5 6 7 8"), conditions("0 1 2-a 3 5 8")).prop_map(|(birth, survival)| named(&format!("B0{birth}/S{survival}"))),
        1 => "[A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6}".prop_map(|digits| named(&format!("MAP{digits}"))),
        6 => notations().prop_map(|name| named(&name)),
        2 => tables().prop_map(|text| from_file(&text).unwrap()),
        1 => trees().prop_map(|text| from_file(&text).unwrap()),
    ]
}

fn canonical(text: &str) -> String {
    let (name, topology) = Library::split(text);
    let world = topology.map_or(Ok(Topology::INFINITE), Topology::parse);
    let spelled =
        Library::default().rule(name).and_then(|rule| Ok(format!("{rule}{}", world?.suffix())));
    spelled.unwrap_or_else(|cause| cause.to_string())
}

#[test]
fn spellings_become_gollys() {
    for (expected, spellings) in [
        ("B3/S23", "B3/S23 b3s23 S23/B3 s32b3 23/3 B3/23 3/S23 B3_S23 Life LIFE:T0,0 B3/S23:P0"),
        ("B2/S", "b2 /2 Seeds B2-/S B2aceikn"),
        ("B/S2", "S2"),
        ("B36/S23:T10,8", "highlife:t10,8"),
        ("B3678/S34678:P10,10", "DayAndNight:p10"),
        ("B2/S34H", "34/2h"),
        ("B2/S3V", "b2s3v"),
        ("B2-a/S", "B2ceikn B22-a"),
        ("B1e3aceij4aceikny/S3-nqry", "B1-c3jieca4-qjrtwz/S3aceijk"),
        ("345/2/4", "345/2/4 B2/S345/4 B2/S345/C4"),
        ("/2/3H", "B2/S/3h"),
        ("BriansBrain", "briansbrain"),
        ("R5,C0,M1,S34..58,B34..45,NM", "5,34,45,34,58 r5,c2,m1,s34..58,b34..45,nm"),
        ("R2,C0,S,B3-5,7-8", "R2,C2,S,B3,4,5,7,8 R2,C1,S,B7-8,3-5,4,NM"),
        ("MAPNiECgg", "mapNiECgv== MAPNiECgg"),
        ("MAPNiECgg/3", "MAPNiECgg==/3"),
        ("W30", "w030"),
        ("LifeSuper", "b3/s23super 23/3Super"),
        ("Nobili32", "jvn-32"),
        ("B3/S23:K10,20*", "B3/S23:k10,20 B3/S23:K10,20*+20"),
        ("B3/S23:K10*+1,10", "B3/S23:K10*-3"),
        ("B3/S23:T10-3,10", "B3/S23:T10-13,10"),
    ] {
        spellings.split(' ').for_each(|text| assert_eq!(canonical(text), expected, "{text}"));
    }
}

#[test]
fn other_rules_are_refused_by_name() {
    for (rule, name) in [
        ("B03/S23History", "cannot have B0"),
        ("B2a2/S", "comes twice"),
        ("B2-a2-c/S", "comes twice"),
        ("/0/3", "B0"),
        ("B9/S", "8 neighbours"),
        ("B7/SH", "6 neighbours"),
        ("B1a/S", "not a shape"),
        ("B2a/SH", "non-totalistic hexagonal"),
        ("/2/257", "256 states"),
        ("R5,C0,M1,S34..58,NM", "write Larger than Life as"),
        ("R501,C0,S1,B1", "1 to 500"),
        ("R2,C0,S1,B25", "no count is above 24"),
        ("R2,C0,S3-2,B1", "from low to high"),
        ("R2,C3,S1,B0", "two states"),
        ("R2,C0,S1,B1,N@12", "6 digits, not 2"),
        ("R1,C3,S1,B1,NW111101111,01", "weights for 2"),
        ("R1,C0,S1,B8,NW111101111,11", "empty space"),
        ("R2,C0,S1,B1,NQ", "no neighbourhood"),
        ("W31", "odd Wolfram"),
        ("MAPARYXfhZofugWaH7oaIDogBZof", "86, 22 or 6"),
        ("3D4,5/5", "3D rules"),
        ("B3/S23:K10*,10*", "only one side"),
        ("B3/S23:T30*,20", "needs a Klein bottle"),
        ("B3/S23:C30+7,20", "a shift needs"),
        ("B3/S23:T0,20+1", "without end"),
        ("B3/S23:S4,5", "square"),
        ("B3/S23:T9999999999,1", "must be 0 to"),
        ("23", "unknown rule"),
        ("", "unknown rule"),
    ] {
        assert!(canonical(rule).contains(name), "{rule}: {}", canonical(rule));
    }
}

#[test]
fn a_name_never_leaves_the_rule_folders() {
    let library = Library::with_files(|name| panic!("asked for {name}"));
    for name in ["../Codd", "/etc/passwd", "a/b", ".hidden", "a\\b", "a\0b"] {
        assert!(library.rule(name).unwrap_err().to_string().contains("unknown rule"));
    }
}

const HEADER: &str =
    "@RULE Test\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

#[test]
fn a_bound_variable_has_one_state_and_the_first_match_wins() {
    let rule = from_file(&format!(
        "{HEADER}var a={{2,3}}\nvar b={{a}}\n123001\n1,a,b,0,0,0\n0,a,0,a,0,a\n"
    ))
    .unwrap();
    let next =
        |centre, [n, e, s, w]: [u8; 4]| rule.as_local().next(centre, [n, 1, e, 1, s, 1, w, 1]);
    assert_eq!([next(1, [0, 2, 3, 0]), next(1, [0, 3, 2, 0]), next(1, [2, 0, 3, 0])], [1, 0, 1]);
    assert_eq!([next(0, [0, 3, 0, 3]), next(0, [2, 0, 2, 0]), next(0, [2, 0, 3, 0])], [3, 2, 0]);
}

/// With the background put back, the stored cells must follow the rule as it is written.
#[test]
fn a_b0_rule_is_the_rule_seen_against_its_background() {
    for (name, births, survivals) in
        [("B013/S25", [0, 1, 3], [2, 5]), ("B024/S38", [0, 2, 4], [3, 8])]
    {
        let rule = named(name);
        for (generation, centre, live) in
            (0..2).flat_map(|at| (0..512u32).map(move |bits| (at, (bits >> 8) as u8, bits as u8)))
        {
            let background =
                |generation: u128| u8::from(survivals.contains(&8) || generation % 2 == 1);
            let ring = std::array::from_fn(|at| live >> at & 1);
            let count: u8 = ring.map(|state: u8| state ^ background(generation)).iter().sum();
            let lives = if centre == background(generation) {
                births.contains(&count)
            } else {
                survivals.contains(&count)
            };
            let stored = rule.as_local().starting_at(generation).next(centre, ring);
            assert_eq!(stored ^ background(generation + 1), u8::from(lives), "{name}");
        }
    }
}

#[test]
fn a_map_can_spell_life() {
    let map = named(
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
    );
    for cells in 0..512 {
        let next = |rule: &Rule| {
            rule.as_local()
                .next((cells >> 8) as u8, std::array::from_fn(|at| (cells >> at & 1) as u8))
        };
        assert_eq!(next(&map), next(&Rule::life()));
    }
}

#[test]
fn colours_are_single_or_spread() {
    let rule = from_file(&format!(
        "{HEADER}@COLORS\n0 0 0 200 100 0 blue to red\n0 9 8 7 grey\n9 1 1 1\n"
    ))
    .unwrap();
    assert_eq!(rule.colors, [[9, 8, 7], [0, 0, 0], [100, 50, 0], [200, 100, 0]]);
}

#[test]
fn a_wrong_file_is_named_by_line_and_cause() {
    let tree = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";
    for (text, message) in [
        (format!("{HEADER}0,1,0,0,1\n"), "test:6: a transition has 6 states"),
        (format!("{HEADER}0,1,0,0,x,1\n"), "test:6: 'x' is neither"),
        (format!("{HEADER}010004\n"), "test:6: '4' is neither"),
        (format!("{HEADER}var a={{1,2}}\n0,1,0,0,0,a\n"), "test:7: the outcome 'a'"),
        (format!("{HEADER}000001\n"), "test:2: B0"),
        (HEADER.replace("rotate4", "rotate8"), "test:2: 'rotate8' is not a symmetry"),
        (HEADER.replace("vonNeumann", "Margolus"), "test:4: the neighborhood 'Margolus'"),
        ("@RULE Test\n@COLORS\n".to_owned(), "test:1: there is no @TABLE"),
        (format!("{tree}1 0 2\n"), "test:6: there is no state 2"),
        (format!("{tree}1 0 1\n2 0 1\n"), "test:7: node 1 is not"),
        (format!("{tree}1 0 1\n"), "test:6: num_nodes is 2"),
        (format!("{tree}1 0 1\n2 0 0\n"), "test:7: the last node must be the root"),
    ] {
        let found = from_file(&text).unwrap_err();
        assert!(found.starts_with(message), "{found}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn a_canonical_name_means_the_same_rule(name in notations(), rings in vec(proptest::array::uniform8(0..2u8), 100)) {
        let (rule, again) = (named(&name), named(&named(&name).name));
        prop_assert_eq!(&rule, &again);
        for ring in rings {
            prop_assert_eq!([0, 1].map(|centre| rule.as_local().next(centre, ring)), [0, 1].map(|centre| again.as_local().next(centre, ring)));
        }
    }
}
