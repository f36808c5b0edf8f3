//! Converts a Jupyter notebook into one Python program.

use std::path::Path;

use serde_json::Value;

use nqueens_text::{Message, msg};

/// The size limit for a notebook. It is large because a notebook also stores its outputs, which may
/// be pictures.
pub const MAX_BYTES: u64 = 32 << 20;
/// This marker line follows each cell in the converted program.
pub const CELL_END: &str = "# %%";

pub fn is_notebook(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ipynb"))
}

/// Joins the notebook's code cells in order. A line that only Jupyter understands becomes a
/// comment.
pub fn extract_code(text: &str) -> Result<String, Message> {
    let invalid = |cause: String| msg!("program.bad-notebook", cause = cause);
    let notebook: Value = serde_json::from_str(text).map_err(|error| invalid(error.to_string()))?;
    let cells = notebook["cells"].as_array().ok_or(invalid("cells".to_owned()))?;
    let mut code = String::new();
    for cell in cells.iter().filter(|cell| cell["cell_type"] == "code") {
        let parts = match &cell["source"] {
            Value::Array(parts) => parts.as_slice(),
            whole => std::slice::from_ref(whole),
        };
        for line in parts.iter().filter_map(Value::as_str).collect::<String>().lines() {
            let timed = ["%time ", "%timeit "].iter().find_map(|magic| line.strip_prefix(magic));
            let is_magic = timed.is_none() && line.starts_with(['%', '!']);
            code.extend([if is_magic { "# " } else { "" }, timed.unwrap_or(line), "\n"]);
        }
        code.extend([CELL_END, "\n"]);
    }
    Ok(code)
}
