//! Expands macros that stand for a loop header, such as `rep(i, n)`, because the grammar cannot
//! parse their uses.

use super::edits::Edits;
use super::tree::{ParsedSource, children, field, replace_words};

/// Loop macros are often defined with other loop macros, so expansion is repeated up to this many
/// times.
const MAX_EXPANSION_DEPTH: usize = 3;

/// Expands every use of a loop macro. Line numbers do not change.
pub fn with_loops_expanded(mut syntax: ParsedSource) -> ParsedSource {
    for _ in 0..MAX_EXPANSION_DEPTH {
        let expanded = expand_once(&syntax);
        if expanded == syntax.text {
            break;
        }
        syntax = ParsedSource::new(syntax.language, &expanded);
    }
    syntax
}

fn expand_once(syntax: &ParsedSource) -> String {
    let definitions: Vec<_> =
        syntax.nodes().filter(|node| node.kind() == "preproc_function_def").collect();
    let body = |definition| syntax.field_text(definition, "value").replace("\\\n", " ");
    let first_word =
        |definition| body(definition).split('(').next().unwrap_or("").trim().to_owned();
    let is_loop = |definition| ["for", "while"].contains(&&*first_word(definition));
    let uses_loop_macro = |definition| {
        definitions.iter().any(|&other| {
            is_loop(other) && syntax.field_text(other, "name") == first_word(definition)
        })
    };
    let mut edits = Edits::default();
    for &definition in
        definitions.iter().filter(|&&definition| is_loop(definition) || uses_loop_macro(definition))
    {
        let parameters = field(definition, "parameters").map(children).unwrap_or_default();
        let uses = syntax.find_identifiers(syntax.root(), syntax.field_text(definition, "name"));
        for name in uses.filter(|name| name.start_byte() > definition.end_byte()) {
            let Some((arguments, length)) = parse_arguments(&syntax.text[name.end_byte()..]) else {
                continue;
            };
            let value = |word: &str| {
                let position =
                    parameters.iter().position(|&parameter| syntax.text_of(parameter) == word)?;
                Some(arguments.get(position)?.to_string())
            };
            let header = body(definition);
            let header = header.split("//").next().unwrap_or_default();
            edits
                .replace(name.start_byte()..name.end_byte() + length, replace_words(header, value));
        }
    }
    edits.apply(&syntax.text)
}

/// Parses the parenthesized arguments at the start of a text, and returns them with the offset just
/// after the closing parenthesis. Returns `None` if the list does not end on the same line.
fn parse_arguments(text: &str) -> Option<(Vec<&str>, usize)> {
    let mut start = text.len() - text.trim_start_matches(' ').strip_prefix('(')?.len();
    let mut arguments = Vec::new();
    let mut depth = 0;
    for (at, c) in text.char_indices().take_while(|&(_, c)| c != '\n') {
        match c {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        let ends_list = c == ')' && depth == 0;
        if ends_list || (c == ',' && depth == 1) {
            arguments.push(text[start..at].trim());
            start = at + 1;
        }
        if ends_list {
            return Some((arguments, start));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::program::Language;

    #[test]
    fn a_loop_macro_is_expanded_where_it_is_used() {
        let header = "#define FOR(i,a,b) for(int i=a;i<b;i++)\n#define rep(i,n) FOR(i,0,n)\n";
        let text = format!("{header}void f() {{ rep(k, g(1, 2)) rep (c,k) {{ h(c); }} }}");
        let syntax = with_loops_expanded(ParsedSource::new(Language::Cpp, &text));
        let loops = "for(int k=0;k<g(1, 2);k++) for(int c=0;c<k;c++)";
        assert_eq!(syntax.text, format!("{header}void f() {{ {loops} {{ h(c); }} }}"));
    }
}
