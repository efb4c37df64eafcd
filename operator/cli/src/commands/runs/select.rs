//! Finds runs by filters, to list them or to act on them all.

use std::io::IsTerminal;
use std::process::ExitCode;

use anyhow::Result;
use futures::{StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use pawl_protocol::{ApiError, Code, NamespaceList, Phase, RunPage, RunRow, RunSummary};
use serde::Serialize;
use serde_json::{Value, json};

use super::action::{Action, SelectedRun};
use crate::client::api::ApiClient;
use crate::client::path::{path_segment, run_path};
use crate::error::bad_input;
use crate::options::Format;
use crate::terminal::print::{note, print, print_as, print_or};
use crate::terminal::style::{format_elapsed, table};

const MAX_CONCURRENT_REQUESTS: usize = 16;
/// How many of the selected runs are shown before the user confirms.
const PREVIEW_ROWS: usize = 10;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Filters")]
struct Filter {
    /// Look in every namespace
    #[arg(short = 'A', long)]
    all_namespaces: bool,
    /// Only runs in this phase
    #[arg(long, value_parser = phase)]
    phase: Option<Phase>,
    /// Only runs of this template
    #[arg(long)]
    template: Option<String>,
    /// Only runs whose labels fit, such as team=shop,tier!=test
    #[arg(short = 'l', long)]
    selector: Option<String>,
    /// Only runs with this in their name
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
    /// Only runs that began within this long, such as 2h, or since this timestamp
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    since: Option<Timestamp>,
    /// Only runs that began longer ago than this, or before this timestamp
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    until: Option<Timestamp>,
}

fn phase(text: &str) -> Result<Phase, String> {
    let phases = [
        Phase::Running,
        Phase::Succeeded,
        Phase::Failed,
        Phase::Cancelled,
        Phase::Terminated,
    ];
    let found = phases
        .into_iter()
        .find(|phase| phase.to_string().eq_ignore_ascii_case(text));
    found.ok_or_else(|| "use Running, Succeeded, Failed, Cancelled or Terminated".to_owned())
}

fn parse_time(text: &str) -> Result<Timestamp, String> {
    match pawl_core::time::parse_duration(text) {
        Ok(ago) => Ok(Timestamp::now().checked_sub(ago).unwrap_or_default()),
        Err(_) if text.len() == "2000-01-01".len() => format!("{text}T00:00Z")
            .parse()
            .map_err(|_| "not a duration, a date or a timestamp".to_owned()),
        Err(_) => pawl_core::time::parse_moment(text, Timestamp::now()),
    }
}

#[derive(Serialize)]
struct NamespacedRun {
    namespace: String,
    #[serde(flatten)]
    run: RunRow,
}

impl Filter {
    /// Returns the newest `limit` runs that fit, and whether there are more.
    async fn find(&self, api: &ApiClient, limit: usize) -> Result<(Vec<NamespacedRun>, bool)> {
        let namespaces = match self.all_namespaces {
            true => api.get::<NamespaceList>("/v1/namespaces").await?.namespaces,
            false => vec![api.namespace().to_owned()],
        };
        let each = stream::iter(namespaces)
            .map(|namespace| self.find_in(api, namespace, limit.saturating_add(1)));
        let mut found: Vec<_> = each
            .buffer_unordered(MAX_CONCURRENT_REQUESTS)
            .try_concat()
            .await?;
        found.sort_by_key(|found| std::cmp::Reverse(found.run.id));
        let has_more = found.len() > limit;
        found.truncate(limit);
        Ok((found, has_more))
    }

    async fn find_in(
        &self,
        api: &ApiClient,
        namespace: String,
        limit: usize,
    ) -> Result<Vec<NamespacedRun>> {
        let Self {
            phase,
            template,
            selector,
            search,
            since,
            until,
            ..
        } = self;
        let given = json!({
            "phase": phase,
            "template": template,
            "selector": selector,
            "search": search,
            "since": since,
            "until": until,
        });
        let mut found = Vec::new();
        let mut after = None::<pawl_protocol::RunId>;
        loop {
            let query = url::form_urlencoded::Serializer::new(String::new())
                .extend_pairs(
                    given
                        .as_object()
                        .into_iter()
                        .flatten()
                        .filter_map(|(key, value)| Some((key, value.as_str()?))),
                )
                .extend_pairs(after.map(|id| ("after", id.to_string())))
                .append_pair("limit", &(limit - found.len()).min(1000).to_string())
                .finish();
            let page: RunPage = api
                .get(&format!(
                    "/v1/namespaces/{}/runs?{query}",
                    path_segment("namespace", &namespace)?
                ))
                .await?;
            found.extend(page.runs.into_iter().map(|run| NamespacedRun {
                namespace: namespace.clone(),
                run,
            }));
            after = page.next;
            if after.is_none() || found.len() >= limit {
                return Ok(found);
            }
        }
    }

    fn table(&self, found: &[NamespacedRun]) -> String {
        let row = |NamespacedRun { namespace, run }: &NamespacedRun| {
            let duration =
                format_elapsed(run.started_at, run.ended_at.unwrap_or_else(Timestamp::now));
            let template = run.template.clone().unwrap_or_default();
            [
                namespace.clone(),
                run.name.clone(),
                run.phase.to_string(),
                template,
                format!("{:.0}", run.started_at),
                duration,
            ]
        };
        let head = [
            "NAMESPACE",
            "NAME",
            "PHASE",
            "TEMPLATE",
            "STARTED",
            "DURATION",
        ]
        .map(String::from);
        let rows = [head].into_iter().chain(found.iter().map(row));
        table(
            &rows
                .map(|row| row[usize::from(!self.all_namespaces)..].to_vec())
                .collect::<Vec<_>>(),
        )
    }
}

#[derive(clap::Args)]
pub(crate) struct ListArgs {
    /// List at most this many runs
    #[arg(long, default_value_t = 100)]
    limit: usize,
    #[command(flatten)]
    filter: Filter,
}

pub(crate) async fn list(
    args: ListArgs,
    api: &ApiClient,
    format: Option<Format>,
) -> Result<ExitCode> {
    let ListArgs { limit, filter } = args;
    let (found, has_more) = filter.find(api, limit).await?;
    if has_more {
        note(format!("these are the newest {limit}; --limit shows more"));
    }
    if found.is_empty() && format.is_none() && !filter.all_namespaces {
        let which = if filter == Filter::default() {
            ""
        } else {
            " that fit the filters"
        };
        note(format!(
            "namespace {} has no runs{which}; -A looks in all",
            api.namespace()
        ));
    }
    print_or(format, &json!({"runs": found}), || filter.table(&found))
}

/// The runs that a command is to act on.
#[derive(clap::Args)]
pub(crate) struct Selection {
    /// The runs' names. Without names, the filters select among running runs; for retry, among
    /// failed runs; for delete, among the runs in --phase
    #[arg(value_name = "RUN")]
    runs: Vec<String>,
    /// Select all such runs, with no filter
    #[arg(long, conflicts_with = "runs")]
    all: bool,
    /// Do not ask before acting on the runs that the filters select
    #[arg(short, long)]
    yes: bool,
    #[command(flatten)]
    filter: Filter,
}

impl Selection {
    pub(crate) async fn apply(
        self,
        api: &ApiClient,
        action: Action,
        format: Option<Format>,
    ) -> Result<ExitCode> {
        let (verb, done) = action.words();
        let named = |name: &String| SelectedRun {
            namespace: api.namespace().to_owned(),
            name: name.clone(),
            id: None,
        };
        let is_filtered = self.filter
            != Filter {
                all_namespaces: self.filter.all_namespaces,
                ..Filter::default()
            };
        let was_running = self.runs.is_empty()
            && action.default_phase() == Some(Phase::Running)
            && self.filter.phase.is_none_or(|phase| !phase.has_ended());
        let selected = match &self.runs[..] {
            [] if is_filtered || self.all => self.choose(api, action).await?,
            [] => {
                return Err(bad_input(format!(
                    "name the runs to {verb}, or choose them with filters such as -l or \
                     --template, or with --all"
                )));
            }
            _ if self.filter != Filter::default() => {
                return Err(bad_input("give either names or filters"));
            }
            [only] => {
                let answer: Value = action.send(api, &named(only)).await?;
                return print_or(format, &answer, || format!("{only} {done}"));
            }
            several => several.iter().map(named).collect(),
        };
        let act = async |run: SelectedRun| (action.send(api, &run).await, run.name);
        let mut acting = stream::iter(selected)
            .map(act)
            .buffered(MAX_CONCURRENT_REQUESTS);
        let mut summaries = Vec::new();
        let mut code = ExitCode::SUCCESS;
        while let Some((result, run)) = acting.next().await {
            match result {
                Ok(summary) if format.is_some() => summaries.push(summary),
                Ok(_) => drop(print(format!("{run} {done}"))?),
                Err(error) => {
                    note(format!("{run}: {error:#}"));
                    // A run that a filter selected may have ended since, which is not a failure.
                    let has_moved_on = error
                        .downcast_ref::<ApiError>()
                        .is_some_and(|error| error.code == Code::Conflict);
                    code = if has_moved_on && was_running {
                        code
                    } else {
                        ExitCode::FAILURE
                    };
                }
            }
        }
        format
            .map(|format| print_as(format, &json!({"runs": summaries})))
            .transpose()?;
        Ok(code)
    }

    async fn choose(mut self, api: &ApiClient, action: Action) -> Result<Vec<SelectedRun>> {
        let (verb, _) = action.words();
        self.filter.phase = self.filter.phase.or(action.default_phase());
        let phase = self
            .filter
            .phase
            .ok_or_else(|| bad_input(format!("say with --phase which runs to {verb}")))?;
        let (found, _) = self.filter.find(api, usize::MAX).await?;
        // A deletion addresses a run by id. Other actions use the name, which a later run may have
        // taken.
        let is_latest = async |found: NamespacedRun| {
            let path = format!(
                "/v1/namespaces/{}/{}",
                found.namespace,
                run_path(&found.run.name, "?brief=true")?
            );
            let is_latest = !phase.has_ended()
                || action == Action::Delete
                || api.get::<RunSummary>(&path).await?.id == found.run.id;
            anyhow::Ok(Vec::from_iter(is_latest.then_some(found)))
        };
        let found: Vec<_> = stream::iter(found)
            .map(is_latest)
            .buffered(MAX_CONCURRENT_REQUESTS)
            .try_concat()
            .await?;
        if found.is_empty() {
            note(format!("no runs that are {phase} fit the filters"));
        } else if !self.yes {
            note(self.filter.table(&found[..found.len().min(PREVIEW_ROWS)]));
            confirm(&format!(
                "{verb} {} {}",
                found.len(),
                if found.len() == 1 { "run" } else { "runs" }
            ))?;
        }
        Ok(found
            .into_iter()
            .map(|NamespacedRun { namespace, run }| SelectedRun {
                namespace,
                name: run.name,
                id: Some(run.id),
            })
            .collect())
    }
}

fn confirm(action: &str) -> Result<()> {
    if !std::io::stdin().is_terminal() {
        return Err(bad_input(format!(
            "this would {action}; pass --yes to go ahead"
        )));
    }
    eprint!("Really {action}? [y/N] ");
    let answer = std::io::stdin()
        .lines()
        .next()
        .transpose()?
        .unwrap_or_default();
    anyhow::ensure!(
        matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"),
        "nothing was done"
    );
    Ok(())
}
