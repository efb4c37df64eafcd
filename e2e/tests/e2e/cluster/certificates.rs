//! Rotating the API's authority, and bringing one's own.

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

use super::access::Door;
use super::*;

impl Space {
    /// Puts a certificate from `authority` in the Secret that is named after this namespace.
    fn supply(&self, authority: &CertifiedIssuer<KeyPair>, also: &str, trusted: &str) {
        let (key, names) = (
            KeyPair::generate().unwrap(),
            ["pawl.pawl.svc", also].map(str::to_owned),
        );
        let certificate = CertificateParams::new(names)
            .unwrap()
            .signed_by(&key, authority)
            .unwrap();
        let secret = json!({
            "apiVersion": "v1", "kind": "Secret", "metadata": {"name": self.name, "namespace": "pawl"},
            "stringData": {"tls.crt": certificate.pem(), "tls.key": key.serialize_pem(), "ca.crt": trusted},
        });
        feed(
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
    let (space, folder, team) = (Space::alone().await, Folder::new(), authority("team"));
    let (first, before) = (
        space.published(),
        folder.write("first.crt", space.published()),
    );
    let newest = |bundle: &str| {
        bundle
            .split_inclusive("-----END CERTIFICATE-----")
            .next()
            .unwrap()
            .to_owned()
    };
    space.hold("old").await;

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
        Some(space.published()).filter(is_rotated)
    })
    .await;
    // A port-forward may pick a pod that is stopping.
    eventually("a call that trusts only the first authority", async || {
        let door = Door::open(&space).await;
        (ran(door.curl("/v1/admin/status").arg("--cacert").arg(&before)).stdout == "401")
            .then_some(())
    })
    .await;
    let pool = space.until("deployment/pawl-pool-held", |pool| {
        pool.to_string().contains(rotated.lines().nth(2).unwrap())
    });
    pool.await;
    space.release("old").await;

    space.hold("new").await;
    space.supply(&team, "first.example", &team.pem());
    helm(&["--set", &format!("tls.existingSecret={}", space.name)]);
    eventually("the team's authority", async || {
        (space.published() == team.pem()).then_some(())
    })
    .await;
    space.release("new").await;

    // A renewal, which also announces the next authority, reaches the same pods.
    let (pods, both) = (
        space.kubectl(&format!("get pods {OPERATORS} --output name")),
        team.pem() + &authority("next").pem(),
    );
    space.supply(&team, "127.0.0.1", &both);
    // The kubelet looks at a Secret once a minute, or when its pod changes.
    eventually("the new authority to be published", async || {
        space.kubectl(&format!(
            "annotate pods {OPERATORS} --overwrite nudge={}",
            uuid::Uuid::new_v4()
        ));
        (space.published() == both).then_some(())
    })
    .await;
    eventually("the renewed certificate", async || {
        (ran(&mut Door::open(&space).await.curl("/v1/admin/status")).stdout == "401").then_some(())
    })
    .await;
    space
        .until("deployment/pawl-pool-held", |pool| {
            pool.to_string()
                .contains(both.lines().rev().nth(2).unwrap())
        })
        .await;
    assert!(
        space
            .kubectl(&format!("get pods {OPERATORS} --output name"))
            .lines()
            .all(|pod| pods.contains(pod))
    );
    helm(&[]);
}
