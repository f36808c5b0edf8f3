//! Macros that stand for the head of a loop, such as `rep(i, n)`. No grammar can read their uses.

use super::edits::Edits;
use super::tree::{Syntax, children, field, replace_words};

/// One such macro is often made of another.
const DEEPEST: usize = 3;

/// Every line keeps its number.
pub fn with_loops_expanded(mut syntax: Syntax) -> Syntax {
    for _ in 0..DEEPEST {
        let expanded = expand(&syntax);
        if expanded == syntax.text {
            break;
        }
        syntax = Syntax::new(syntax.language, &expanded);
    }
    syntax
}

fn expand(syntax: &Syntax) -> String {
    let all: Vec<_> = syntax.nodes().filter(|node| node.kind() == "preproc_function_def").collect();
    let body = |definition| syntax.of_field(definition, "value").replace("\\\n", " ");
    let first_word =
        |definition| body(definition).split('(').next().unwrap_or("").trim().to_owned();
    let is_loop = |definition| ["for", "while"].contains(&&*first_word(definition));
    let names_loop = |definition| {
        all.iter().any(|&other| {
            is_loop(other) && syntax.of_field(other, "name") == first_word(definition)
        })
    };
    let mut edits = Edits::default();
    for &definition in all.iter().filter(|&&it| is_loop(it) || names_loop(it)) {
        let parameters = field(definition, "parameters").map(children).unwrap_or_default();
        let uses = syntax.mentions(syntax.root(), syntax.of_field(definition, "name"));
        for name in uses.filter(|name| name.start_byte() > definition.end_byte()) {
            let Some((given, length)) = arguments(&syntax.text[name.end_byte()..]) else {
                continue;
            };
            let value = |word: &str| {
                let place =
                    parameters.iter().position(|&parameter| syntax.of(parameter) == word)?;
                Some(given.get(place)?.to_string())
            };
            let head = body(definition);
            let head = head.split("//").next().unwrap_or_default();
            edits.replace(name.start_byte()..name.end_byte() + length, replace_words(head, value));
        }
    }
    edits.apply(&syntax.text)
}

/// Those in the brackets that a text starts with, and where these end. `None` past the line's end.
fn arguments(text: &str) -> Option<(Vec<&str>, usize)> {
    let mut start = text.len() - text.trim_start_matches(' ').strip_prefix('(')?.len();
    let (mut given, mut depth) = (Vec::new(), 0);
    for (at, c) in text.char_indices().take_while(|&(_, c)| c != '\n') {
        depth += i32::from(c == '(') - i32::from(c == ')');
        if (c, depth) == (',', 1) || (c, depth) == (')', 0) {
            given.push(text[start..at].trim());
            start = at + 1;
        }
        if (c, depth) == (')', 0) {
            return Some((given, start));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::program::Language;

    #[test]
    fn a_loop_macro_is_written_out_where_it_is_used() {
        let head = "#define FOR(i,a,b) for(int i=a;i<b;i++)\n#define rep(i,n) FOR(i,0,n)\n";
        let text = format!("{head}void f() {{ rep(k, g(1, 2)) rep (c,k) {{ h(c); }} }}");
        let syntax = with_loops_expanded(Syntax::new(Language::Cpp, &text));
        let loops = "for(int k=0;k<g(1, 2);k++) for(int c=0;c<k;c++)";
        assert_eq!(syntax.text, format!("{head}void f() {{ {loops} {{ h(c); }} }}"));
    }
}
