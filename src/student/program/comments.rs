//! Source without its comments and the insides of its strings, where any word may stand.

/// Every line keeps its number. `line_comment` is `#` or `//`.
pub fn stripped(text: &str, line_comment: &str) -> Vec<String> {
    let is_python = line_comment == "#";
    let mut spans = vec![(line_comment, "\n"), ("\"", "\""), ("'", "'")];
    if is_python {
        spans.splice(0..0, [("\"\"\"", "\"\"\""), ("'''", "'''")]);
    } else {
        spans.push(("/*", "*/"));
    }
    let (mut code, mut rest) = (String::new(), text);
    while let Some(c) = rest.chars().next() {
        let Some(&(open, close)) = spans.iter().find(|(open, _)| rest.starts_with(open)) else {
            code.push(c);
            rest = &rest[c.len_utf8()..];
            continue;
        };
        let inside;
        (inside, rest) = split_at_close(&rest[open.len()..], close);
        if close.starts_with(['"', '\'']) {
            code += "\"\"";
        }
        code.extend(inside.matches('\n'));
    }
    code.lines().map(|line| line.trim().to_owned()).collect()
}

/// What lies before `close`, and what follows it. A short string ends with its line at the latest,
/// so that a stray quote spoils no more than that.
fn split_at_close<'a>(text: &'a str, close: &str) -> (&'a str, &'a str) {
    let is_string = close.starts_with(['"', '\'']);
    let mut characters = text.char_indices();
    while let Some((at, c)) = characters.next() {
        if c == '\n' && close.len() == 1 {
            return text.split_at(at);
        } else if let Some(after) = text[at..].strip_prefix(close) {
            return (&text[..at], after);
        } else if c == '\\' && is_string {
            characters.next();
        }
    }
    (text, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_go_and_lines_stay() {
        let java = "/* a public class\n in it */ f(\"//\\\"\", '\"'); // it's\ng();";
        assert_eq!(stripped(java, "//"), ["", "f(\"\", \"\");", "g();"]);
        let python = "\"\"\"Solution\n\"x\"\"\"\na = n // 2  # half\nb = '#'";
        assert_eq!(stripped(python, "#"), ["\"\"", "", "a = n // 2", "b = \"\""]);
    }
}
