//! Rotating the API's authority, and bringing one's own.

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

use super::access::PortForward;
use super::*;

impl TestNamespace {
    /// Puts a certificate from `authority` in the Secret that is named after this namespace.
    fn store_certificate(&self, authority: &CertifiedIssuer<KeyPair>, also: &str, trusted: &str) {
        let key = KeyPair::generate().unwrap();
        let names = ["pawl.pawl.svc", also].map(str::to_owned);
        let certificate = CertificateParams::new(names)
            .unwrap()
            .signed_by(&key, authority)
            .unwrap();
        let secret = json!({
            "apiVersion": "v1", "kind": "Secret", "metadata": {"name": self.name, "namespace": "pawl"},
            "stringData": {"tls.crt": certificate.pem(), "tls.key": key.serialize_pem(), "ca.crt": trusted},
        });
        output_with_stdin(
            on_cluster("kubectl").args(["apply", "--filename", "-"]),
            &secret.to_string(),
        )
        .text();
    }
}

fn authority(name: &str) -> CertifiedIssuer<'static, KeyPair> {
    let mut params = CertificateParams::default();
    params.distinguished_name.push(DnType::CommonName, name);
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

#[tokio::test]
async fn tasks_go_on_while_the_authority_is_rotated_and_then_replaced_by_a_teams_own() {
    let namespace = TestNamespace::exclusive().await;
    let folder = Folder::new();
    let team = authority("team");
    let (first, before) = (
        namespace.published(),
        folder.write("first.crt", namespace.published()),
    );
    let newest = |bundle: &str| {
        bundle
            .split_inclusive("-----END CERTIFICATE-----")
            .next()
            .unwrap()
            .to_owned()
    };
    namespace.start_blocked_run("old").await;

    // Twice at once, and beyond what any earlier test on this cluster has reached.
    let generation = jiff::Timestamp::now().as_second();
    let also = format!(
        "tls.alsoTrust={}",
        folder.write("team.crt", team.pem()).display()
    );
    helm(&[
        "--set",
        &format!("tls.generation={generation}"),
        "--set-file",
        &also,
    ]);
    let is_rotated =
        |bundle: &String| !bundle.contains(&newest(&first)) && bundle.contains(team.pem().trim());
    let rotated = eventually("the new bundle", async || {
        Some(namespace.published()).filter(is_rotated)
    })
    .await;
    // A port-forward may pick a pod that is stopping.
    eventually("a call that trusts only the first authority", async || {
        let forward = PortForward::open(&namespace).await;
        (output_of(
            forward
                .curl("/v1/admin/status")
                .arg("--cacert")
                .arg(&before),
        )
        .stdout
            == "401")
            .then_some(())
    })
    .await;
    let pool = namespace.until("deployment/pawl-pool-blocked", |pool| {
        pool.to_string().contains(rotated.lines().nth(2).unwrap())
    });
    pool.await;
    namespace.finish_blocked_run("old").await;

    namespace.start_blocked_run("new").await;
    namespace.store_certificate(&team, "first.example", &team.pem());
    helm(&["--set", &format!("tls.existingSecret={}", namespace.name)]);
    eventually("the team's authority", async || {
        (namespace.published() == team.pem()).then_some(())
    })
    .await;
    namespace.finish_blocked_run("new").await;

    // A renewal, which also announces the next authority, reaches the same pods.
    let pods = namespace.kubectl(&format!("get pods {OPERATORS} --output name"));
    let both = team.pem() + &authority("next").pem();
    namespace.store_certificate(&team, "127.0.0.1", &both);
    // The kubelet looks at a Secret once a minute, or when its pod changes.
    eventually("the new authority to be published", async || {
        namespace.kubectl(&format!(
            "annotate pods {OPERATORS} --overwrite nudge={}",
            uuid::Uuid::new_v4()
        ));
        (namespace.published() == both).then_some(())
    })
    .await;
    eventually("the renewed certificate", async || {
        (output_of(&mut PortForward::open(&namespace).await.curl("/v1/admin/status")).stdout
            == "401")
            .then_some(())
    })
    .await;
    namespace
        .until("deployment/pawl-pool-blocked", |pool| {
            pool.to_string()
                .contains(both.lines().rev().nth(2).unwrap())
        })
        .await;
    assert!(
        namespace
            .kubectl(&format!("get pods {OPERATORS} --output name"))
            .lines()
            .all(|pod| pods.contains(pod))
    );
    helm(&[]);
}
