//! `pawl graph`: prints a definition as a Mermaid flowchart.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use pawl_crds::workflow::Source;
use pawl_protocol::{Part, Phase, StepOutline, TemplateView, clipped};

use crate::client::api::ApiClient;
use crate::client::path::path_segment;
use crate::client::runs::snapshot;
use crate::error::bad_input;
use crate::manifest::{Checked, Environment, Manifests};
use crate::options::Target;
use crate::terminal::print::print;

const COLOURS: [(Phase, &str); 6] = [
    (Phase::Succeeded, "#2da44e"),
    (Phase::Running, "#0969da"),
    (Phase::Failed, "#cf222e"),
    (Phase::Cancelled, "#bf8700"),
    (Phase::Terminated, "#bf8700"),
    (Phase::Skipped, "#8c959f"),
];

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub(crate) struct GraphArgs {
    /// A run, whose steps are coloured by their phases
    run: Option<String>,
    /// A template on the server
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// The Workflow in a file, or else its one template; - is stdin
    #[arg(short, long)]
    file: Option<PathBuf>,
}

pub(crate) async fn run(graph: GraphArgs, target: &Target) -> Result<ExitCode> {
    let all_pending = |steps: Vec<StepOutline>| {
        steps
            .into_iter()
            .map(|step| (step, Phase::Pending))
            .collect()
    };
    let steps: Vec<_> = match graph {
        GraphArgs {
            file: Some(file), ..
        } => all_pending(outline_from_file(file)?),
        GraphArgs {
            run: Some(file), ..
        } if file.contains('/') || std::path::Path::new(&file).is_file() => {
            all_pending(outline_from_file(file.into())?)
        }
        GraphArgs {
            template: Some(name),
            ..
        } => {
            let path = format!("templates/{}", path_segment("template name", &name)?);
            all_pending(
                ApiClient::connect(target)
                    .await?
                    .get::<TemplateView>(&path)
                    .await?
                    .steps,
            )
        }
        GraphArgs { run, .. } => {
            let (_, steps) = snapshot(
                &ApiClient::connect(target).await?,
                &run.unwrap_or_default(),
                true,
            )
            .await?;
            steps
                .into_iter()
                .map(|step| (step.outline, step.phase))
                .collect()
        }
    };
    print(mermaid(&steps)?)
}

fn outline_from_file(file: PathBuf) -> Result<Vec<StepOutline>> {
    let manifests = Manifests::read(&[file], None, Environment::Local)?;
    let wanted = match manifests
        .only_workflow()
        .map(|(_, workflow)| &workflow.source)
    {
        Ok(Source::Inline(plan)) => return Ok(plan.outline()),
        Ok(Source::Template(name)) => Some(name),
        Err(_) => None,
    };
    let templates = manifests
        .0
        .iter()
        .filter(|manifest| wanted.is_none_or(|name| *name == manifest.name));
    match templates
        .filter_map(|manifest| {
            if let Checked::Template(plan) = &manifest.checked {
                Some(plan)
            } else {
                None
            }
        })
        .collect::<Vec<_>>()[..]
    {
        [only] => Ok(only.outline()),
        _ => Err(bad_input(
            "the file must hold one Workflow with its definition, or one WorkflowTemplate",
        )),
    }
}

/// Replaces with an entity each character that Mermaid or HTML could read as syntax.
fn escaped(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " -.,/".contains(c);
    clipped(text, 80)
        .chars()
        .map(|c| {
            if is_plain(c) {
                c.to_string()
            } else {
                format!("#{};", c as u32)
            }
        })
        .collect()
}

fn label(step: &StepOutline, separator: &str) -> String {
    let kind = format!("{:?}", step.kind).to_lowercase();
    let what = step
        .subject
        .as_ref()
        .map_or(kind.clone(), |subject| format!("{kind} {subject}"));
    let flags = [
        (step.conditional, "if"),
        (step.for_each, "forEach"),
        (step.repeat, "repeat"),
        (step.compensated, "undoable"),
    ];
    let notes: Vec<_> = [what.as_str()]
        .into_iter()
        .chain(
            flags
                .iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, flag)| *flag),
        )
        .collect();
    format!(
        "{}{separator}{}",
        escaped(&step.name),
        escaped(&notes.join(", "))
    )
}

/// Renders the flowchart. Nodes are numbered, because a step's name may be a Mermaid keyword.
fn mermaid(steps: &[(StepOutline, Phase)]) -> Result<String> {
    let numbers: HashMap<_, _> = steps
        .iter()
        .enumerate()
        .map(|(number, (step, _))| (step.name.as_str(), number))
        .collect();
    let mut text = String::from("flowchart TD\n");
    let mut edges = String::new();
    let mut open = 0;
    let mut last_in_body = HashMap::new();
    for (number, (step, _)) in steps.iter().enumerate() {
        let indent = "  ".repeat(open + 1);
        let next_depth = steps.get(number + 1).map_or(0, |(next, _)| next.depth);
        if next_depth > step.depth {
            writeln!(
                text,
                "{indent}subgraph s{number} [\"{}\"]",
                label(step, " · ")
            )?;
            open += 1;
        } else {
            writeln!(text, "{indent}s{number}[\"{}\"]", label(step, "<br>"))?;
        }
        while open > next_depth {
            writeln!(text, "{}end", "  ".repeat(open))?;
            open -= 1;
        }
        for need in step
            .needs
            .iter()
            .filter_map(|need| numbers.get(need.as_str()))
        {
            writeln!(edges, "  s{need} --> s{number}")?;
        }
        match (step.part, last_in_body.get(&step.parent)) {
            (Part::Steps, _) => drop(last_in_body.insert(&step.parent, number)),
            (part, Some(last)) if step.needs.is_empty() => {
                writeln!(
                    edges,
                    "  s{last} -. {} .-> s{number}",
                    format!("{part:?}").to_lowercase()
                )?;
            }
            _ => {}
        }
    }
    text += &edges;
    for (phase, colour) in COLOURS {
        let members: Vec<_> = steps
            .iter()
            .enumerate()
            .filter(|(_, step)| step.1 == phase)
            .map(|(number, _)| format!("s{number}"))
            .collect();
        if !members.is_empty() {
            writeln!(
                text,
                "  classDef {phase} stroke:{colour},stroke-width:3px\n  class {} {phase}",
                members.join(",")
            )?;
        }
    }
    Ok(text)
}
