//! JavaScript, which is not traced.

use crate::runner::error::BuildError;
use crate::runner::folder::{Commands, Folder};
use crate::runner::tools;
use crate::student::program::Source;
use crate::text::msg;

pub fn build(source: &Source, folder: &mut Folder) -> Result<Commands, BuildError> {
    let node = tools::node()?;
    let mut text = source.text.clone();
    if let Some(method) = source.driven_method() {
        text += &format!("\nconsole.log(JSON.stringify({method}(Number(process.argv[2]))));\n");
    }
    let copy = folder.write_copy("the_program.js", &text)?;
    folder.compile(&[node.into(), "--check".into(), copy.clone()])?;
    // Only from its own folder can it load the files beside it.
    let is_changed = text != source.text;
    let run = vec![
        node.into(),
        if is_changed { copy } else { std::path::absolute(&source.path)?.into() },
    ];
    Ok(Commands { run, trace: Err(msg!("program.not-traced")) })
}
