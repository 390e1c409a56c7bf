use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::js::{Js, api, evaluate};
use crate::scenes::{WALL, floor_at, house, player};

/// A house behind an authority, and one client.
struct Session {
    world: Js,
    authority: Js,
    connection: Js,
    replica: Js,
    copy: Js,
}

impl Session {
    fn of(name: &str) -> Self {
        let (api, world, actor, is_editor) = (api(), house(), player(name), name == "editor");
        let authority = call!(api.AuthorityHandle.create(world, { "interest": 1 }, false));
        let connection = call!(authority.connect(actor, is_editor));
        let (replica, copy) = (call!(api.ReplicaHandle.create()), call!(api.ReplicaHandle.emptyWorld()));
        let session = Self { world, authority, connection, replica, copy };
        session.deliver();
        session
    }

    /// Gives back the answers among what was delivered.
    fn deliver(&self) -> Vec<Js> {
        let Self { world, authority, replica, copy, .. } = self;
        let messages = call!(authority.flush(world)).elements().into_iter().skip(1).step_by(2);
        messages.flat_map(|message| call!(replica.receive(copy, message)).elements()).collect()
    }

    fn send(&self, kind: &str, subject: Value) -> Js {
        let Self { world, authority, connection, replica, copy } = self;
        let request = call!(replica.request(copy, kind, subject));
        let message = request.get(1);
        call!(authority.receive(world, connection, message, 0));
        request.get(0)
    }

    fn ask(&self, kind: &str, subject: Value) -> Js {
        let ticket = self.send(kind, subject);
        self.deliver().iter().find(|answer| answer.get(0) == ticket).expect("no answer came").get(1)
    }
}

#[wasm_bindgen_test]
fn an_editor_is_sent_the_whole_world() {
    let Session { world, replica, copy, .. } = Session::of("editor");
    assert_js!(call!(replica.status()), "ready");
    assert_eq!(call!(copy.digest()), call!(world.digest()));
}

#[wasm_bindgen_test]
fn a_request_runs_as_the_connections_actor() {
    let session = Session::of("bob");
    assert_js!(session.ask("run", json!([{ "place": floor_at(6) }])), { "ok": true, "added": [5] });
    assert_js!(session.ask("run", json!([{ "salvage": { "id": WALL } }])), { "ok": false, "reason": "notOwner" });
    assert_js!(session.ask("run", json!([{ "remove": { "id": 5 } }])), { "ok": false, "reason": "notAllowed" });
    let Session { world, copy, .. } = session;
    assert_js!(call!(world.get(5)), { "owner": player("bob") });
    assert_js!(call!(copy.ids()), [1, 2, 3, 4, 5]);
}

#[wasm_bindgen_test]
fn only_the_owner_learns_of_damage() {
    for (name, percent) in [("ada", Some(50)), ("bob", None)] {
        let session = Session::of(name);
        let Session { world, copy, .. } = &session;
        call!(world.damage(WALL, { "amount": 200 }));
        session.deliver();
        assert_js!(call!(copy.get(WALL)), { "healthPercent": percent });
    }
}

#[wasm_bindgen_test]
fn a_client_that_walks_away_loses_sight_of_the_house() {
    let session = Session::of("ada");
    let Session { authority, connection, copy, .. } = &session;
    assert_js!(call!(copy.size()), 4);
    call!(authority.update(connection, { "position": [1000, 0, 0] }));
    session.deliver();
    assert_js!(call!(copy.size()), 0);
}

#[wasm_bindgen_test]
fn a_prediction_shows_at_once_and_is_taken_back_when_refused() {
    let (session, veto) = (Session::of("ada"), evaluate("() => 'No.'"));
    let Session { world, copy, .. } = &session;
    call!(world.setHook("place", veto));
    session.send("predict", json!([{ "place": floor_at(6) }]));
    assert_js!(call!(copy.size()), 5);
    assert_js!(session.deliver()[0].get(1), { "reason": "vetoed" });
    assert_js!(call!(copy.size()), 4);
}

#[wasm_bindgen_test]
fn an_editor_undoes_over_the_wire() {
    let session = Session::of("editor");
    assert_js!(session.ask("run", json!([{ "remove": { "id": WALL } }])), { "removed": [WALL] });
    assert_js!(session.ask("undo", Value::Null), { "added": [WALL] });
}

#[wasm_bindgen_test]
fn a_replicas_world_takes_no_commands() {
    let Session { copy, .. } = Session::of("ada");
    assert_js!(attempt!(copy.remove(WALL)).unwrap_err(), { "code": "readOnly" });
}

#[wasm_bindgen_test]
fn a_malformed_message_closes_the_connection_and_both_ends_know_why() {
    let (session, noise) = (Session::of("ada"), [1, 255, 255].as_slice());
    let Session { world, authority, connection, replica, .. } = &session;
    assert_js!(call!(authority.receive(world, connection, noise, 0)), "the message is malformed");
    session.deliver();
    assert_js!(call!(replica.state()), { "reason": "the message is malformed" });
}
