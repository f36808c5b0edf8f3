//! Each rule by itself, with no compiler.

use super::*;
use crate::analysis::program::Language;

const FLAGS: (&str, &str) = (
    "a.cpp",
    "int n, total, taken[64], rising[64], falling[64];
void go(int row, vector<int> &pos) {
    if (row == n) {
        total++;
        return;
    }
    for (int col = 0; col < n; col++) {
        if (taken[col] || rising[row + col] || falling[row - col + n - 1]) continue;
        pos[row] = col;
        taken[col] = 1;
        rising[row + col] = falling[row - col + n - 1] = 1;
        go(row + 1, pos);
        rising[row + col] = falling[row - col + n - 1] = 0;
        taken[col] = 0;
    }
}
int main() {
    int all = (1 << n) - 1, seen[9] = {0};
    total = 0;
    go(0, start);
    for (int k = 0; k < 2 * n - 1; k++) rising[k] = 0;
    while (k >= 0) {
        pos[k]++;
        if (pos[k] > n) k--;
        else { k++; pos[k] = 0; }
    }
}
",
);

const LIST: (&str, &str) = (
    "a.py",
    "n = int(input())
pos, found, total = [0] * n, [], 0
def safe(row, col):
    i = 0
    while i < row:
        if pos[i] == col or abs(pos[i] - col) == row - i:
            return False
        i += 1
    return True
def go(row):
    global total
    if row == n:
        total += 1
        found.append(pos.copy())
    for col in range(n):
        if safe(row, col):
            pos[row] = col
            go(row + 1)
def count(row):
    if row == n: return 1
    ways = 0
    for col in range(n):
        ways += count(row + 1)
    return ways
go(0)
print(total)
",
);

const GRID: (&str, &str) = (
    "a.js",
    "const board = Array(n).fill().map(() => Array(n).fill('.'));
function safe(row, col) {
  let i = row, j = col;
  while (j >= 0 && i >= 0) { if (board[i][j] === 'Q') return false; i--; j--; }
  i = row; j = col;
  while (i >= 0) if (board[i--][j++] === 'Q') return false;
  for (const [r, c] of queens) if (r + c === row + col || r - c === row - col) return false;
  return queens.every(ok);
}
function go(r) {
  const down = new Set(), up = new Set();
  down.add(r); up.add(r);
  go(r + 1);
  down.delete(r); up.delete(r);
}
function all(n) {
  let k;
  while (n--) { k = 0; while (k < n) k++; }
  return [[]];
}
function show() {
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) process.stdout.write(board[i][j]);
    console.log();
  }
}
",
);

/// A rule, a program, a part of it, and a slip in that part which the rule undoes.
#[rustfmt::skip]
const CASES: [(Rule, (&str, &str), &str, &str); RULES.len()] = [
    (operators::other_operator, FLAGS, "row == n", "row = n"),
    (operators::caret_as_power, FLAGS, "1 << n", "2 ^ n"),
    (operators::other_order, LIST, "row - i", "i - row"),
    (operators::other_brackets, FLAGS, "(1 << n) - 1", "1 << n - 1"),
    (operators::missing_abs, LIST, "abs(pos[i] - col)", "pos[i] - col"),
    (operators::step_in_argument, FLAGS, "go(row + 1", "go(row++"),
    (values::other_number, FLAGS, "col = 0", "col = 1"),
    (values::other_truth, LIST, "return True", "return False"),
    (values::other_list, GRID, "[[]]", "[]"),
    (values::other_letter, GRID, "'Q'", "'q'"),
    (values::one_more_or_less, LIST, "go(row + 1)", "go(row)"),
    (values::without_term, FLAGS, "col < n", "col < n - 1"),
    (values::with_term, FLAGS, "row - col + n - 1", "row - col"),
    (variables::other_variable, FLAGS, "taken[col] = 0", "taken[row] = 0"),
    (variables::swapped_neighbours, GRID, "board[i][j]", "board[j][i]"),
    (variables::index_of_other_use, FLAGS, "rising[row + col] =", "rising[col] ="),
    (conditions::negated, LIST, "if safe", "if not safe"),
    (conditions::without_part, FLAGS, "row == n", "row == n && total"),
    (conditions::untested_mark, FLAGS, " || falling[row - col + n - 1]", ""),
    (conditions::untested_line, LIST, " or abs(pos[i] - col) == row - i:", ":"),
    (conditions::mirrored_test, GRID, " || r - c === row - col", ""),
    (conditions::untested_edge, GRID, "j >= 0 && ", ""),
    (marks::missing_undo, FLAGS, "rising[row + col] = falling[row - col + n - 1] = 0;", ""),
    (marks::missing_in_group, GRID, "up.delete(r);", ""),
    (marks::missing_placing, LIST, "            pos[row] = col\n", ""),
    (loops::missing_step, LIST, "        i += 1\n", ""),
    (loops::missing_restart, GRID, "i = row; j = col;", ""),
    (loops::missing_rewind, GRID, "k = 0;", ""),
    (loops::missing_reset, FLAGS, "pos[k] = 0;", ""),
    (loops::short_loop, FLAGS, "2 * n - 1", "n"),
    (loops::other_range, LIST, "range(n)", "range(1, n)"),
    (loops::stray_semicolon, FLAGS, "col++)", "col++);"),
    (loops::missing_count, FLAGS, "total++;", ""),
    (loops::missing_line_break, GRID, "console.log();", ""),
    (exits::other_exit, FLAGS, "continue", "break"),
    (exits::missing_exit, LIST, "    return ways\n", ""),
    (exits::missing_base_case, LIST, "    if row == n: return 1\n", ""),
    (exits::unused_result, LIST, "ways += count", "count"),
    (placement::extra_statement, FLAGS, "taken[col] = 0;", "taken[col] = 0; return;"),
    (placement::moved_statement, LIST, "    return True", "        return True"),
    (placement::other_else, FLAGS, "    for (int col", "    else for (int col"),
    (calls::other_function, GRID, "every", "some"),
    (calls::missing_call, LIST, "go(0)\n", ""),
    (scopes::missing_global, LIST, "    global total\n", ""),
    (scopes::shadowing_declaration, FLAGS, "total = 0", "int total = 0"),
    (scopes::shared_counter, FLAGS, "int col = 0", "col = 0"),
    (scopes::by_reference, FLAGS, "&pos", "pos"),
    (storage::shared_rows, GRID, "().map(() => Array(n).fill('.'))", "(Array(n).fill('.'))"),
    (storage::missing_copy, LIST, "pos.copy()", "pos"),
    (storage::small_array, FLAGS, "rising[64]", "rising[8]"),
    (storage::missing_zero, FLAGS, " = {0}", ""),
];

/// Only Python's indentation matters.
fn essence(name: &str, text: &str) -> String {
    let same_sum = text.replace("abs(row - i)", "row - i");
    if name.ends_with(".py") { same_sum } else { same_sum.split_whitespace().collect() }
}

#[test]
fn each_rule_undoes_its_slip() {
    let mut missed = Vec::new();
    for (rule, (name, text), right, wrong) in CASES {
        let slipped = text.replacen(right, wrong, 1);
        assert_ne!(slipped, text, "{right}");
        let syntax = Syntax::new(Language::of(name.as_ref()).unwrap(), &slipped);
        let is_mended =
            |it: &Candidate| essence(name, &it.edits.apply(&slipped)) == essence(name, text);
        if !of_rules(&syntax, &[rule], &Stop::default()).iter().any(is_mended) {
            missed.push((right, wrong));
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn no_rule_panics_on_a_program_that_is_cut_off() {
    for (name, text) in [FLAGS, LIST, GRID] {
        let text = text.replace("row", "행");
        for (end, _) in text.char_indices().step_by(37) {
            let syntax = Syntax::new(Language::of(name.as_ref()).unwrap(), &text[..end]);
            for candidate in all(&syntax, &Stop::default()) {
                assert!(candidate.edits.apply(&syntax.text).len() < 2 * end + 200);
            }
        }
    }
}
