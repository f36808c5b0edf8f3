//! Building Java, whose file has to be named for its public class, whatever its author called it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::runner::error::BuildError;
use crate::runner::folder::{Commands, Folder, TRACE};
use crate::runner::tools;
use crate::student::program::{Source, words};
use crate::text::msg;

const TRACER: &str = include_str!("../../../assets/tracers/TraceJava.java");
const DRIVER: &str = include_str!("../../../assets/tracers/driver.java");
const DRIVER_CLASS: &str = "NQueensDriver";
/// A judge that asks for a `Solution` class has imported these already.
const IMPORTS: &str =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; ";
/// The last of these keeps the virtual machine from leaving a file behind.
const OPTIONS: [&str; 4] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
/// How a class file spells the type of `main`.
const MAIN_TYPE: &[u8] = b"([Ljava/lang/String;)V";

pub fn build(source: &Source, folder: &mut Folder) -> Result<Commands, BuildError> {
    let compiler = tools::java_compiler()?;
    let text = match source.driven_method() {
        Some(method) => with_imports(&source.text) + &DRIVER.replace("METHOD", method),
        None => source.text.clone(),
    };
    let public = public_class(source).unwrap_or("Program").to_owned();
    folder.write_copy(&format!("{public}.java"), &text)?;
    let options = ["-g", "-nowarn", "-encoding", "UTF-8", "-d", "classes", "-sourcepath"];
    let mut words = vec![compiler.into()];
    // The compiler is done before a second tier of its own code would pay.
    words.extend(
        ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]
            .map(OsString::from),
    );
    words.extend(options.map(OsString::from));
    words.extend([folder.home.clone().into(), folder.copy.clone().into()]);
    folder.compile(&words)?;

    let root = folder.path().join("classes");
    let mut classes = Vec::new();
    list_classes(&root, "", &mut classes)?;
    // A class from another file has its own lines, which are not shown.
    classes.retain(|(_, bytes)| contains(bytes, folder.copy.as_bytes()));
    classes.sort_by_key(|(name, _)| (!name.ends_with(&public), name.clone()));
    let has_main = |bytes: &[u8]| contains(bytes, MAIN_TYPE) && contains(bytes, b"main");
    let Some((main, _)) = classes.iter().find(|(_, bytes)| has_main(bytes)) else {
        return Err(BuildError::Unbuilt(msg!("program.no-main", file = source.name())));
    };
    let java: Vec<OsString> = ["java"].into_iter().chain(OPTIONS).map(OsString::from).collect();
    let run = [&java[..], &["-cp".into(), root.into(), main.into()]].concat();
    // A run's folder is inside the build's, and this way the path has no space to be quoted.
    let traced_options = format!("{} -cp ../classes", OPTIONS.join(" "));
    let own =
        classes.iter().map(|(name, _)| &name[..]).filter(|name| !name.ends_with(DRIVER_CLASS));
    let own = own.collect::<Vec<_>>().join(",");
    let tracer = folder.write("TraceJava.java", TRACER)?;
    // The tracer mostly waits, so it gains more from starting quickly than from the best code.
    let arguments = [
        "-XX:TieredStopAtLevel=1".into(),
        tracer,
        TRACE.into(),
        traced_options.into(),
        own.into(),
        main.into(),
    ];
    let trace = Ok([&java[..], &arguments].concat());
    Ok(Commands { run, trace })
}

/// They go on a line that is there already, so that every line keeps its number.
fn with_imports(text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    match lines.iter_mut().find(|line| line.trim_start().starts_with("package ")) {
        Some(line) => *line = line.replacen(';', &format!("; {IMPORTS}"), 1),
        None => lines[0].insert_str(0, IMPORTS),
    }
    lines.join("\n")
}

fn public_class(source: &Source) -> Option<&str> {
    source.code.iter().find_map(|line| {
        let words: Vec<_> = words(line).filter(|&word| word != "final").collect();
        let start = words.windows(3).find(|three| three[..2] == ["public", "class"])?;
        Some(start[2])
    })
}

/// Each class under `folder` by its full name, with its file's bytes.
fn list_classes(
    folder: &Path,
    package: &str,
    classes: &mut Vec<(String, Vec<u8>)>,
) -> io::Result<()> {
    // A source with no class in it makes no folder.
    for entry in std::fs::read_dir(folder).into_iter().flatten() {
        let path: PathBuf = entry?.path();
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            list_classes(&path, &format!("{name}."), classes)?;
        } else {
            classes.push((name, std::fs::read(path)?));
        }
    }
    Ok(())
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}
