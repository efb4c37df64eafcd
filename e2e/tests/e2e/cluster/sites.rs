//! Two more clusters on one database. Each has its own API server, and the operator as a process
//! beside it.

use std::net::SocketAddr;

use pawl_e2e::{Process, free_address};
use pawl_postgres::Postgres;

use super::*;

/// An order that is halfway, and a migration that is done. Git has both.
fn git() -> String {
    let step =
        |name| format!("{{name: {name}, activity: {{queue: q, type: note, input: {name}}}}}");
    let order = format!(
        "steps: [{}, {{name: wait, signal: {{name: go}}}}, {}, {{name: end, signal: {{name: end}}}}]",
        step("charge"),
        step("ship")
    );
    resource("TaskQueue", "q", "mode: External")
        + &workflow("order", &order)
        + &workflow("migration", &format!("steps: [{}]", step("migrate")))
}

/// Makes an administrator of the account whose token the test uses.
const TESTER: &str = "---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: tester}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: ServiceAccount, namespace: default, name: default}]
";

struct Site {
    cluster: String,
    folder: Folder,
    api: SocketAddr,
    health: SocketAddr,
    processes: Vec<Process>,
}

impl Site {
    async fn build(name: &str) -> Self {
        let [api, health] = [(); 2].map(|()| free_address().unwrap());
        let site = Self {
            cluster: format!("pawl-test-{name}"),
            folder: Folder::new(),
            api,
            health,
            processes: Vec::new(),
        };
        for action in ["down", "up"] {
            output_of(site.cluster_script().arg(action)).text();
        }
        // A kind is served only a moment after its CRD is made.
        let resources = format!(
            "apply --filename {}",
            site.folder.write("git.yaml", git() + TESTER).display()
        );
        for apply in [
            "apply --server-side --filename crds/pawl.yaml",
            resources.as_str(),
        ] {
            retried(|| output_of(&mut site.exec("kubectl", apply)))
                .await
                .text();
        }
        site
    }

    fn cluster_script(&self) -> Command {
        let mut command = cluster_script(&[]);
        command.env("PAWL_CLUSTER", &self.cluster);
        command
    }

    fn exec(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = self.cluster_script();
        command.arg("exec").arg(program).args(arguments.split(' '));
        command
    }

    #[track_caller]
    fn kubectl(&self, arguments: &str) -> String {
        output_of(&mut self.exec("kubectl", arguments)).text()
    }

    /// Starts an operator, in place of the last and its worker.
    fn start_operator(&mut self, database: &Postgres, more: &str) {
        let arguments = format!(
            "operator --service pawl --worker-image none --listen {} --health-listen {} {more}",
            self.api, self.health
        );
        // The previous operator has the same ports.
        self.processes.clear();
        let mut operator = self.exec(built("pawl"), &arguments);
        self.processes
            .push(Process::spawn(operator.env("PAWL_DATABASE_URL", database.url())).unwrap());
    }

    fn authority(&self) -> String {
        self.kubectl(r"get configmap pawl --output jsonpath={.data.ca\.crt}")
    }

    /// Starts a worker, once the operator has made its queue's key.
    async fn work(&mut self, ledger: &Folder) {
        let secret = self
            .until("taskqueue/q", "{.status.keySecret}", "pawl-key")
            .await;
        let key = self.kubectl(&format!(
            "get secret {secret} --output go-template={{{{.data.token|base64decode}}}}"
        ));
        let activities = self.folder.write(
            "activities",
            r#"{"note": {"Run": {"script": "echo $(tr -d '\"') >> $LEDGER"}}}"#,
        );
        let mut worker = self.exec(
            built("pawl-worker"),
            &format!("pool {}", activities.display()),
        );
        worker
            .env("PAWL_SERVER", format!("https://{}", self.api))
            .env("PAWL_CA", self.authority())
            .env("PAWL_TOKEN", key);
        self.processes.push(
            Process::spawn(
                worker
                    .env("PAWL_QUEUE", "q")
                    .env("LEDGER", ledger.path("ledger")),
            )
            .unwrap(),
        );
    }

    fn pawl(&self, arguments: &str) -> CommandOutput {
        let mut pawl = self.exec(
            built("pawl"),
            &format!("--server https://{} {arguments}", self.api),
        );
        output_of(
            pawl.env("PAWL_CA", self.authority())
                .env("PAWL_TOKEN", self.kubectl("create token default").trim()),
        )
    }

    async fn until(&self, what: &str, path: &str, phrase: &str) -> String {
        let get = format!("get {what} --output jsonpath={path}");
        eventually(phrase, async || {
            Some(output_of(&mut self.exec("kubectl", &get)).stdout)
                .filter(|found| found.contains(phrase))
        })
        .await
    }

    async fn until_health(&self, phrase: &str) {
        let probe = format!(
            "--silent --noproxy * --write-out %{{http_code}} http://{}/readyz",
            self.health
        );
        eventually(phrase, async || {
            output_of(&mut self.exec("curl", &probe))
                .stdout
                .contains(phrase)
                .then_some(())
        })
        .await;
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.processes.clear();
        output_of(self.cluster_script().arg("down"));
    }
}

#[tokio::test]
async fn a_second_site_takes_over_and_a_rebuilt_cluster_reattaches_and_nothing_runs_twice() {
    let database = Postgres::start(None).await.unwrap();
    let ledger = Folder::new();
    let mut east = Site::build("east").await;
    east.start_operator(&database, "--site east");
    east.work(&ledger).await;
    east.until("workflow/order", "{.status.waiting}", "signal go")
        .await;
    east.until("workflow/migration", "{.status.phase}", "Succeeded")
        .await;
    let runs = "get workflows --output jsonpath={.items[*].status.runId}";
    let ids = east.kubectl(runs);

    let mut west = Site::build("west").await;
    west.start_operator(&database, "--site west");
    west.until_health("site west does nothing, as the database is that of site east")
        .await;
    west.start_operator(&database, "--site west --join");
    west.until_health("200").await;
    west.pawl("signal order go")
        .failed(1, &["site west is on standby"]);
    assert_eq!(west.kubectl(runs), "");

    // The first site is lost, with all that its API server had.
    drop(east);
    // West is this eager only while east is gone, or it would take the shards whenever east
    // stalled.
    west.start_operator(&database, "--site west --join --seize-after 6s");
    west.until("workflow/order", "{.status.waiting}", "signal go")
        .await;
    west.work(&ledger).await;
    retried(|| west.pawl("signal order go --idempotency-key go"))
        .await
        .text();
    west.until("workflow/order", "{.status.waiting}", "signal end")
        .await;
    west.until("workflow/migration", "{.status.phase}", "Succeeded")
        .await;
    assert_eq!(west.kubectl(runs), ids);
    west.start_operator(&database, "--site west --join");

    let mut east = Site::build("east").await;
    east.start_operator(&database, "--site east --join");
    east.until_health("200").await;
    west.until_health("200").await;
    let status = retried(|| east.pawl("admin promote --output json"))
        .await
        .json();
    assert_eq!(
        status["sites"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|site| site["name"] == "east")
            .count(),
        2
    );
    east.work(&ledger).await;
    east.until("workflow/order", "{.status.waiting}", "signal end")
        .await;
    east.until("workflow/migration", "{.status.phase}", "Succeeded")
        .await;
    assert_eq!(east.kubectl(runs), ids);

    // Only the site that holds the shards has a say.
    west.kubectl("delete workflow order");
    west.pawl("get order").failed(1, &["on standby"]);
    assert_eq!(
        east.pawl("get order --output json").json()["phase"],
        "Running"
    );
    east.kubectl("delete workflow order");
    assert_eq!(
        serde_json::from_str::<Value>(&east.pawl("wait order --output json").stdout).unwrap()["phase"],
        "Cancelled"
    );
    let mut noted = ledger.ledger();
    noted.sort();
    assert_eq!(noted, ["charge", "migrate", "ship"]);
}
