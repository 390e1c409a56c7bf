use std::collections::{BTreeMap, VecDeque};

use basewright::glam::Vec3;
use basewright::sync::{Answer, Authority, AuthorityOptions, ConnectionId, FRAME_BYTES, Replica, Request, Ticket};
use basewright::world::{Actor, Batch, Command, Outcome, PieceId, Placement, Reason, World};

#[derive(Default)]
pub struct Client {
    pub world: World,
    pub replica: Replica,
    /// Sent to it, but not yet delivered.
    pub inbox: VecDeque<Vec<u8>>,
    /// All that it was ever sent.
    pub heard: Vec<Vec<u8>>,
    pub answers: Vec<Answer>,
}

impl Client {
    pub fn take_one(&mut self) -> bool {
        let Some(message) = self.inbox.pop_front() else { return false };
        self.answers.extend(self.replica.receive(&mut self.world, &message).unwrap());
        true
    }
}

pub struct Room {
    pub world: World,
    pub authority: Authority,
    pub clients: BTreeMap<ConnectionId, Client>,
    pub now: f64,
}

impl Default for Room {
    fn default() -> Self {
        Self::new(World::default(), AuthorityOptions::default())
    }
}

impl Room {
    pub fn new(mut world: World, options: AuthorityOptions) -> Self {
        let authority = Authority::new(&mut world, options).unwrap();
        Self { world, authority, clients: BTreeMap::new(), now: 0.0 }
    }

    pub fn join(&mut self, actor: Actor) -> ConnectionId {
        let id = self.authority.connect(actor).unwrap();
        self.clients.insert(id, Client::default());
        self.deliver();
        id
    }

    pub fn client(&mut self, id: ConnectionId) -> &mut Client {
        self.clients.get_mut(&id).unwrap()
    }

    /// Puts the authority's messages on their way.
    pub fn flush(&mut self) {
        for outgoing in self.authority.flush(&self.world) {
            assert!(outgoing.message.len() <= FRAME_BYTES);
            if let Some(client) = self.clients.get_mut(&outgoing.to) {
                client.heard.push(outgoing.message.clone());
                client.inbox.push_back(outgoing.message);
            }
        }
    }

    pub fn deliver(&mut self) {
        self.flush();
        self.clients.values_mut().for_each(|client| while client.take_one() {});
    }

    pub fn send(&mut self, from: ConnectionId, request: &Request) -> Ticket {
        let (ticket, message) = self.client(from).replica.request(request).unwrap();
        self.authority.receive(&mut self.world, from, &message, self.now).unwrap();
        ticket
    }

    pub fn ask(&mut self, from: ConnectionId, request: Request) -> Outcome<Batch> {
        let ticket = self.send(from, &request);
        self.deliver();
        let answer = self.client(from).answers.pop().unwrap();
        assert_eq!(answer.ticket, ticket);
        answer.outcome
    }

    pub fn run(&mut self, from: ConnectionId, command: Command) -> Outcome<Batch> {
        self.ask(from, Request::Run(vec![command]))
    }

    pub fn place(&mut self, from: ConnectionId, placement: Placement) -> PieceId {
        self.run(from, Command::Place(placement)).unwrap().added[0]
    }

    /// The lengths of the messages that a client gets for something that the host does.
    pub fn bytes_for(&mut self, id: ConnectionId, action: impl FnOnce(&mut World)) -> Vec<usize> {
        let count = self.client(id).heard.len();
        action(&mut self.world);
        self.deliver();
        self.client(id).heard[count..].iter().map(Vec::len).collect()
    }

    pub fn assert_like_a_fresh_client(&mut self, id: ConnectionId) {
        let fresh = self.join(self.authority.actor(id).unwrap().clone());
        self.authority.close(fresh, None);
        let (fresh, old) = (self.clients.remove(&fresh).unwrap(), &self.clients[&id]);
        assert_eq!(old.world.records().collect::<Vec<_>>(), fresh.world.records().collect::<Vec<_>>());
        assert_eq!(old.world.floating(), fresh.world.floating());
        assert_eq!(old.world.digest(), fresh.world.digest());
        assert_eq!(old.replica.actor(), fresh.replica.actor());
    }
}

pub fn player_at(id: &str, x: f32, z: f32) -> Actor {
    Actor { position: Some(Vec3::new(x, 1.0, z)), ..Actor::player(id) }
}

pub fn editor(id: &str) -> Actor {
    Actor { editor: true, ..Actor::player(id) }
}

pub fn floor(x: f32, z: f32) -> Placement {
    Placement::new("floor_maple", Vec3::new(x, 0.0, z), 0.0)
}

pub fn pillar(x: f32, z: f32) -> Placement {
    Placement::new("pillar_maple", Vec3::new(x, 2.125, z), 0.0)
}

/// A barricade that stands on a floor whose pivot is at height 0.
pub fn on_floor(item: &str, x: f32, z: f32) -> Placement {
    let offset = basewright::catalog::Catalog::stock().get(item).unwrap().offset.unwrap();
    Placement::new(item, Vec3::new(x, 0.25 + offset, z), 0.0)
}

pub fn reason<T>(outcome: Outcome<T>) -> Option<Reason> {
    outcome.err()?.reason()
}
