//! The calls to `NQueensRecorder.java`, which finds the fields by itself.

use tree_sitter::Node;

use super::dialect::{Dialect, Entered};
use crate::runner::syntax::{Edits, Function, Syntax, ancestors};

pub struct JavaCalls<'a>(pub &'a Syntax);

impl JavaCalls<'_> {
    fn named(&self, variables: &[Node]) -> String {
        let names = variables.iter().map(|&name| self.0.of(name)).filter(|&name| name != "_");
        format!(
            "new Object[] {{{}}}",
            names.map(|name| format!("\"{name}\", {name}, ")).collect::<String>()
        )
    }
}

impl Dialect for JavaCalls<'_> {
    fn line(&self, record: &str, _: Option<&Function>, in_scope: &[Node]) -> String {
        format!("NQueensRecorder.line({record}, {})", self.named(in_scope))
    }

    /// Whether a lambda with no block gives a value cannot be told without its type.
    fn around(&self, Entered { function, record, .. }: &Entered) -> Option<[String; 2]> {
        let owner = match function.node.kind() {
            "lambda_expression" if function.body.kind() != "block" => return None,
            "lambda_expression" => "null".to_owned(),
            _ if !function.is_static(self.0) => "this".to_owned(),
            _ => {
                let class = ancestors(function.node).find(|&outer| Function::is_class(outer));
                class.map_or("null".to_owned(), |class| {
                    format!("{}.class", self.0.of_field(class, "name"))
                })
            }
        };
        let arguments = self.named(&function.arguments());
        Some([
            format!("NQueensRecorder.call({record}, {owner}, {arguments}); try {{"),
            "} finally { NQueensRecorder.leave(); }".to_owned(),
        ])
    }

    fn begin(&self, _: &mut Edits) {}
}
