//! This replica's end of its connections to peers.

use crate::cluster::channels::HeartbeatTrigger;
use crate::cluster::peers::table::PeerTable;
use crate::cluster::peers::wire::Tls;
use crate::cluster::route::RouteTable;
use crate::types::ids::ReplicaId;

/// The identity and the channels that every connection needs, whichever side has dialled.
pub(super) struct Endpoint {
    pub id: ReplicaId,
    pub tls: Tls,
    pub peers: PeerTable,
    pub routes: RouteTable,
    pub heartbeat: HeartbeatTrigger,
}
