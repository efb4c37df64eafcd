//! `pawl crds`: prints the CustomResourceDefinitions, or a document made from them.

use std::process::ExitCode;

use anyhow::Result;

use crate::terminal::print::print;

#[derive(clap::Args)]
pub(crate) struct CrdsArgs {
    /// Print a JSON Schema for editors instead
    #[arg(long)]
    editor_schema: bool,
    /// Print a reference in Markdown instead
    #[arg(long, conflicts_with = "editor_schema")]
    reference: bool,
}

pub(crate) fn run(args: CrdsArgs) -> Result<ExitCode> {
    if args.editor_schema {
        print(pawl_crds::schema::for_editors())
    } else if args.reference {
        print(pawl_crds::reference())
    } else {
        print(pawl_crds::schema::crds())
    }
}
