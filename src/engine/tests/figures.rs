use super::*;

/// The rows of a table, each as its numbers in order.
fn rows(csv: &str) -> impl Iterator<Item = Vec<u64>> {
    csv.lines()
        .skip(1)
        .map(|line| line.split([',', ' ']).map(|field| field.parse().unwrap()).collect())
}

const TOTALS: &str = include_str!("../../../tests/data/totals.csv");
const FIRST_SOLUTIONS: &str = include_str!("../../../tests/data/first-solutions.csv");

#[test]
fn totals_agree_with_the_table() {
    for row in rows(TOTALS).filter(|row| row[0] <= 12) {
        let counters = finished(&Search::new(row[0] as usize, Algorithm::Flags)).counters();
        let expected = Counters {
            solutions: row[1],
            tests: row[3],
            placed: row[4],
            removed: row[4],
            steps: row[5],
        };
        assert_eq!(counters, expected);
    }
}

#[test]
fn first_solutions_agree_with_the_table() {
    for row in rows(FIRST_SOLUTIONS).filter(|row| row[0] <= 24) {
        let mut run = Run::new(&Search::new(row[0] as usize, Algorithm::Flags));
        assert_eq!(Seeker::new(&run).seek(&mut run, Goal::Solution(1)), Outcome::Arrived);
        let Counters { steps, tests, placed, .. } = run.counters();
        assert_eq!([steps, tests, placed], row[1..4]);
        assert!(run.pos().iter().map(|&choice| u64::from(choice)).eq(row[4..].iter().copied()));
    }
}
