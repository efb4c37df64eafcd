//! Delivers notes once and in order, over a network that may lose, repeat or reorder packets.

use std::collections::VecDeque;
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::types::ids::{Slot, View};
use crate::types::peer_message::PeerMessage;

const PACKET_BYTES: usize = 4 << 20;
/// A peer that is further behind than this, and has been silent for seconds, is given up, with the view.
const MAX_BEHIND: usize = 512 << 20;
const FIRST_RESEND: Duration = Duration::from_millis(600);
const LAST_RESEND: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Packet {
    pub view: View,
    pub from: Slot,
    /// How many of the receiver's notes the sender has had.
    received: u64,
    /// How many notes came before these.
    offset: u64,
    notes: Vec<PeerMessage>,
}

/// Both directions between this replica and one other.
#[derive(Default)]
pub(super) struct Link {
    unacknowledged: VecDeque<PeerMessage>,
    bytes: usize,
    acknowledged: u64,
    /// How many of `unacknowledged` are on their way.
    sent: usize,
    /// When to send those again, and how long that wait is.
    resend: Option<(Timestamp, Duration)>,
    received: u64,
    owes_receipt: bool,
    is_receipt_due: bool,
}

impl Link {
    pub(super) fn push(&mut self, note: PeerMessage) {
        self.bytes += note.size();
        self.unacknowledged.push_back(note);
    }

    pub(super) fn is_buffer_full(&self) -> bool {
        self.bytes > MAX_BEHIND && self.resend.is_some_and(|(_, wait)| wait == LAST_RESEND)
    }

    /// The notes in `packet` that come next.
    pub(super) fn receive(&mut self, packet: Packet) -> impl Iterator<Item = PeerMessage> + use<> {
        let newly = packet.received.saturating_sub(self.acknowledged) as usize;
        if newly > 0 {
            self.bytes -= self
                .unacknowledged
                .drain(..newly)
                .map(|note| note.size())
                .sum::<usize>();
            (self.acknowledged, self.sent, self.resend) =
                (packet.received, self.sent.saturating_sub(newly), None);
        }
        self.owes_receipt |= !packet.notes.is_empty();
        let known = self
            .received
            .checked_sub(packet.offset)
            .map_or(usize::MAX, |known| known as usize);
        self.received += packet.notes.len().saturating_sub(known) as u64;
        packet.notes.into_iter().skip(known)
    }

    pub(super) fn sweep(&mut self, now: Timestamp) {
        self.is_receipt_due = self.owes_receipt;
        let wait = match self.resend {
            _ if self.unacknowledged.is_empty() => return,
            Some((due, _)) if due > now => return,
            Some((_, waited)) => {
                self.sent = 0;
                (waited * 2).min(LAST_RESEND)
            }
            None => FIRST_RESEND,
        };
        self.resend = Some((now + wait, wait));
    }

    /// The next packet, if there is anything to send.
    pub(super) fn next_packet(&mut self, view: View, from: Slot) -> Option<Packet> {
        let mut bytes = 0;
        let fits = |note: &&PeerMessage| {
            let has_room = bytes < PACKET_BYTES;
            bytes += note.size();
            has_room
        };
        let notes: Vec<_> = self
            .unacknowledged
            .range(self.sent..)
            .take_while(fits)
            .cloned()
            .collect();
        if notes.is_empty() && !self.is_receipt_due {
            return None;
        }
        let offset = self.acknowledged + self.sent as u64;
        (self.sent, self.owes_receipt, self.is_receipt_due) =
            (self.sent + notes.len(), false, false);
        Some(Packet {
            view,
            from,
            received: self.received,
            offset,
            notes,
        })
    }
}
