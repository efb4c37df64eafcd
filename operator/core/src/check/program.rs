//! Finds the commands and scripts that would not run as they look.

use serde_json::json;

use super::unevaluated::forbid_expressions;
use crate::problem::{FieldPath, Problems};

const SHELLS: [&str; 6] = ["sh", "ash", "bash", "dash", "ksh", "zsh"];
const SHELL_OPERATORS: [&str; 7] = ["|", "||", "&&", ">", ">>", "<", "2>&1"];

/// Checks the `command` and `script` of the map at `path`. `advice` says what to do in place of an
/// expression.
pub fn check_program(
    command: &Option<Vec<String>>,
    script: &Option<String>,
    path: &FieldPath,
    advice: &str,
    problems: &mut Problems,
) {
    forbid_expressions(
        &json!({"command": command, "script": script}),
        path,
        advice,
        problems,
    );
    match (command, script) {
        (None, None) => {
            problems.add_lacking(path, &["command", "script"], "needs one of command, script")
        }
        (Some(_), Some(_)) => problems.add(
            path,
            "has command and script, but can have only one of them",
        ),
        (Some(command), None) => check_command(command, &path.field("command"), problems),
        (None, Some(script)) => check_script(script, &path.field("script"), problems),
    }
}

fn check_command(command: &[String], path: &FieldPath, problems: &mut Problems) {
    let Some(program) = command.first() else {
        return problems.add(path, "cannot be empty");
    };
    let several_words =
        "is taken as the name of one program; list each word by itself, or use `script`";
    match program.contains(char::is_whitespace) {
        // A path may have a space in it.
        true if program.starts_with(['/', '.']) => problems.warn(&path.index(0), several_words),
        true => problems.add(&path.index(0), several_words),
        false if program.is_empty() => problems.add(&path.index(0), "cannot be empty"),
        false if program.contains('=') || program.starts_with('$') => problems.warn(
            &path.index(0),
            "is taken as the name of a program, as no shell reads `command`; use `script`",
        ),
        false => {}
    }
    for (i, _) in command
        .iter()
        .enumerate()
        .filter(|(_, word)| word.contains('\0'))
    {
        problems.add(&path.index(i), "cannot have a NUL character");
    }

    let Some(shell) = command.iter().position(|word| is_shell(word)) else {
        let is_variable = |word: &str| {
            word.contains("$PAWL_") || (word.starts_with('$') && is_variable_name(&word[1..]))
        };
        for (i, word) in command.iter().enumerate().skip(1) {
            if SHELL_OPERATORS.contains(&word.as_str()) || is_variable(word) {
                problems.warn(
                    &path.index(i),
                    "is passed as it is written, as no shell reads `command`; use `script`",
                );
            }
        }
        return;
    };
    let is_inline_flag =
        |word: &String| word.starts_with('-') && !word.starts_with("--") && word.ends_with('c');
    let inline = command
        .iter()
        .skip(shell)
        .position(is_inline_flag)
        .map(|flag| shell + flag + 1);
    if let Some((at, text)) = inline.and_then(|at| Some((at, command.get(at)?))) {
        check_shell_text(text, &path.index(at), problems);
        if at + 1 < command.len() && !text.contains('$') {
            problems.warn(
                &path.index(at + 1),
                "is not run, as the shell runs only the one item that follows `-c`",
            );
        }
    }
}

/// Returns true if `text` is a name such as `HOME`, `{HOME}` or `(HOME)`.
fn is_variable_name(text: &str) -> bool {
    let name = text.trim_matches(['{', '}', '(', ')']);
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn check_script(script: &str, path: &FieldPath, problems: &mut Problems) {
    if script.starts_with('\u{feff}') {
        return problems.add(
            path,
            "begins with an invisible byte-order mark (U+FEFF); remove it",
        );
    }
    let first = script.lines().next().unwrap_or_default();
    let shebang = first.strip_prefix("#!").map(Shebang::new);
    match &shebang {
        Some(shebang) => drop(problems.note(path, shebang.check())),
        None => check_misplaced_shebang(script, path, problems),
    }
    if shebang.is_none_or(|shebang| is_shell(shebang.language())) {
        check_shell_text(script, path, problems);
    }
    if script.lines().all(is_blank_or_comment) {
        problems.warn(
            path,
            "does nothing, as it has only comments; write a script of several lines after `|`",
        );
    }
}

/// Reports a `#!` line that is only a comment, because the line is misspelt or is not the first.
fn check_misplaced_shebang(script: &str, path: &FieldPath, problems: &mut Problems) {
    let mut header = script.lines().take_while(|line| is_blank_or_comment(line));
    let misplaced = "`#!` counts only as the first two characters, so `sh -e` runs this; remove \
        what comes before it";
    match header
        .find_map(|line| line.trim_start().strip_prefix("#!"))
        .map(Shebang::new)
    {
        Some(shebang) if file_name(shebang.language()) == "sh" => problems.warn(path, misplaced),
        Some(_) => problems.add(path, misplaced),
        None if ["# !/", "#/", "!#/", "!/"]
            .iter()
            .any(|typo| script.starts_with(typo)) =>
        {
            problems.warn(path, "does not begin with `#!`, so `sh -e` runs it")
        }
        None => {}
    }
}

/// Reports the invisible characters that a shell takes as part of a word.
fn check_shell_text(text: &str, path: &FieldPath, problems: &mut Problems) {
    // A carriage return just before a quote is meant, as in `tr -d "\r"`.
    let is_stray = |(at, _): (usize, &str)| !text[at + 1..].starts_with(['"', '\'']);
    if let Some((at, _)) = text.match_indices('\r').find(|found| is_stray(*found)) {
        let message = "has carriage returns (\\r), which a shell takes as part of a word; end \
            its lines with \\n alone";
        let may_be_here_document = text[..at]
            .rsplit_once('\n')
            .is_some_and(|(before, _)| before.contains("<<"));
        if may_be_here_document {
            problems.warn(path, message)
        } else {
            problems.add(path, message)
        }
    }
    if text
        .lines()
        .any(|line| line.ends_with([' ', '\t']) && line.trim_end().ends_with(" \\"))
    {
        problems.warn(
            path,
            "has blank space after a `\\` that ends a line, so that line does not \
                continue on the next",
        );
    }
    if text.contains('\0') {
        problems.add(path, "cannot have a NUL character");
    }
    if let Some(invisible) = text
        .chars()
        .find(|c| matches!(c, '\u{a0}' | '\u{200b}' | '\u{feff}'))
    {
        let code = u32::from(invisible);
        problems.warn(
            path,
            format!(
                "has the invisible character U+{code:04X}, which a shell takes as part of a word"
            ),
        );
    }
}

/// The text after `#!`. As in Linux, all the text after the interpreter is one argument.
struct Shebang<'a> {
    interpreter: &'a str,
    argument: &'a str,
}

impl<'a> Shebang<'a> {
    fn new(line: &'a str) -> Self {
        let (interpreter, argument) = line
            .trim()
            .split_once([' ', '\t'])
            .unwrap_or((line.trim(), ""));
        Self {
            interpreter,
            argument: argument.trim(),
        }
    }

    /// Returns the program that reads the script, looking past `env`.
    fn language(&self) -> &'a str {
        match file_name(self.interpreter) {
            "env" => self
                .argument
                .split_whitespace()
                .find(|word| !word.starts_with('-'))
                .unwrap_or_default(),
            _ => self.interpreter,
        }
    }

    fn check(&self) -> Result<(), String> {
        let splits_its_argument = match file_name(self.interpreter) {
            "env" => self.argument.starts_with("-S") || self.argument.starts_with("--split-string"),
            other => !is_shell(other),
        };
        if self.interpreter.is_empty() {
            Err("the `#!` line names no program".to_owned())
        } else if self.interpreter.contains('\r') || self.argument.contains('\r') {
            Err(
                "has carriage returns (\\r) in place of line breaks; end its lines with \\n"
                    .to_owned(),
            )
        } else if self.argument.contains([' ', '\t']) && !splits_its_argument {
            Err(format!(
                "the `#!` line gives `{}` to {} as one argument; keep one word there, and put \
                 the rest on the next lines",
                pawl_protocol::clipped(self.argument, 64),
                pawl_protocol::clipped(self.interpreter, 64)
            ))
        } else {
            Ok(())
        }
    }
}

fn file_name(program: &str) -> &str {
    program.rsplit('/').next().unwrap_or(program)
}

fn is_shell(program: &str) -> bool {
    SHELLS.contains(&file_name(program))
}

fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start()
        .chars()
        .next()
        .is_none_or(|first| first == '#')
}
