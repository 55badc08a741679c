//! NetLogo models under a session, interpreted. Expected numbers are those of NetLogo 6.4.0.

mod buttons;
mod experiments;
mod looking;
mod parameters;
mod routes;
mod showing;
#[cfg(feature = "typescript")]
mod typescript;

use formicary::{Reported, Result, Value};
use formicary_netlogo::{Host, NetLogoModel, Sources};
use formicary_session::{Branch, Intervention, Opening, Session};
use std::rc::Rc;

fn sample(path: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/netlogo");
    std::fs::read_to_string(format!("{folder}/{path}")).unwrap()
}

fn voles() -> Sources {
    Sources::new(&sample("voles.nlogo"))
}

/// A model with most kinds of widget and of state, which includes one file and reads another.
fn marsh() -> Sources {
    Sources::new(&sample("marsh/marsh.nlogo"))
        .with_file("herons.nls", sample("marsh/herons.nls"))
        .with_file("data/herons.txt", sample("marsh/data/herons.txt"))
}

/// A model of 5 × 3 patches. Each widget is an element without its `<`, its place and its end tag.
fn model(code: &str, widgets: &[&str]) -> Sources {
    const PLACE: &str = r#"x="0" y="0" width="90" height="50""#;
    let element = |widget: &&str| {
        let (tag, rest) = widget.split_once(' ').unwrap();
        format!("<{tag} {PLACE} {rest}</{tag}>")
    };
    Sources::new(&format!(
        r#"<model version="NetLogo 7.0.0"><code><![CDATA[{code}]]></code><widgets>
           <view {PLACE} patchSize="10" fontSize="10" minPxcor="-2" maxPxcor="2" minPycor="-1"
             maxPycor="1" wrappingAllowedX="true" wrappingAllowedY="false" updateMode="1"
             frameRate="10" showTickCounter="true"/>{}</widgets></model>"#,
        widgets.iter().map(element).collect::<String>()
    ))
}

fn slider(name: &str) -> String {
    format!(
        r#"slider variable="{name}" min="0" max="9" default="1" step="1" direction="Horizontal">"#
    )
}

fn compile(sources: Sources) -> Result<Rc<NetLogoModel>> {
    NetLogoModel::new(sources, Host::default()).map(Rc::new)
}

fn open_with(sources: Sources, opening: &Opening) -> Session {
    Session::open(compile(sources).unwrap(), opening).unwrap()
}

fn open(sources: Sources, seed: u64) -> Session {
    open_with(sources, &Opening::seeded(seed))
}

fn try_report(session: &mut Session, code: &str) -> Result<Reported> {
    session.world(Branch::A)?.report(code)
}

fn report(session: &mut Session, code: &str) -> Value {
    match try_report(session, code).unwrap() {
        Reported::One(value) => value,
        other => panic!("{code} gave {other:?}"),
    }
}

fn command(code: &str) -> Intervention {
    Intervention::tool("command").with("code", code)
}

fn digest(session: &mut Session) -> String {
    session.digest(Branch::A).unwrap()
}

#[track_caller]
fn assert_warns(session: &mut Session, expected: &[&str]) {
    let warnings = session.take_warnings();
    let matches = |(warning, part): (&String, &&str)| warning.contains(part);
    assert!(
        warnings.len() == expected.len() && warnings.iter().zip(expected).all(matches),
        "{warnings:?}"
    );
}
