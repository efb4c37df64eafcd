//! Delivers peer messages once and in order, over a network that may lose, repeat or reorder
//! packets.

use std::collections::VecDeque;
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::types::ids::{Slot, View};
use crate::types::peer_message::PeerMessage;

/// A packet takes no more messages once it has reached this size.
const PACKET_BYTES: usize = 4 << 20;
/// The view ends if more than this waits for a peer that has acknowledged nothing for several
/// seconds.
const MAX_BUFFERED_BYTES: usize = 512 << 20;
const MIN_RESEND_DELAY: Duration = Duration::from_millis(600);
const MAX_RESEND_DELAY: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Packet {
    pub view: View,
    pub from: Slot,
    /// The number of messages that the sender has received from the addressee.
    received: u64,
    /// The number of messages that the sender sent before these.
    offset: u64,
    messages: Vec<PeerMessage>,
}

/// Both directions of the connection between this replica and one peer.
#[derive(Default)]
pub(super) struct Link {
    unacknowledged: VecDeque<PeerMessage>,
    /// The total size of `unacknowledged`.
    bytes: usize,
    /// The number of messages that the peer has acknowledged.
    acknowledged: u64,
    /// The number of messages at the front of `unacknowledged` that are in transit.
    sent: usize,
    resend: Option<Resend>,
    /// The number of messages received from the peer.
    received: u64,
    /// True if messages have arrived since the last packet was sent. Every packet carries an
    /// acknowledgement.
    is_ack_pending: bool,
    /// True if the acknowledgement has waited for a sweep, and now gets a packet of its own.
    is_ack_due: bool,
}

/// The timer for sending the unacknowledged messages again.
#[derive(Clone, Copy)]
struct Resend {
    at: Timestamp,
    delay: Duration,
}

impl Link {
    pub(super) fn push(&mut self, message: PeerMessage) {
        self.bytes += message.size();
        self.unacknowledged.push_back(message);
    }

    pub(super) fn is_buffer_full(&self) -> bool {
        self.bytes > MAX_BUFFERED_BYTES
            && self
                .resend
                .is_some_and(|resend| resend.delay == MAX_RESEND_DELAY)
    }

    /// Returns the messages of `packet` that are next in order. A packet after a gap yields none,
    /// and is sent again.
    pub(super) fn receive(&mut self, packet: Packet) -> impl Iterator<Item = PeerMessage> + use<> {
        let newly_acknowledged = packet.received.saturating_sub(self.acknowledged) as usize;
        if newly_acknowledged > 0 {
            for message in self.unacknowledged.drain(..newly_acknowledged) {
                self.bytes -= message.size();
            }
            self.acknowledged = packet.received;
            self.sent = self.sent.saturating_sub(newly_acknowledged);
            self.resend = None;
        }
        self.is_ack_pending |= !packet.messages.is_empty();
        let to_skip = self
            .received
            .checked_sub(packet.offset)
            .map_or(usize::MAX, |duplicates| duplicates as usize);
        self.received += packet.messages.len().saturating_sub(to_skip) as u64;
        packet.messages.into_iter().skip(to_skip)
    }

    /// Makes a pending acknowledgement due, and runs the resend timer.
    pub(super) fn sweep(&mut self, now: Timestamp) {
        self.is_ack_due = self.is_ack_pending;
        let delay = match self.resend {
            _ if self.unacknowledged.is_empty() => return,
            Some(resend) if resend.at > now => return,
            Some(resend) => {
                self.sent = 0;
                (resend.delay * 2).min(MAX_RESEND_DELAY)
            }
            None => MIN_RESEND_DELAY,
        };
        self.resend = Some(Resend {
            at: now + delay,
            delay,
        });
    }

    /// The next packet, if there are messages to send or an acknowledgement is due.
    pub(super) fn next_packet(&mut self, view: View, from: Slot) -> Option<Packet> {
        let mut bytes = 0;
        let fits = |message: &&PeerMessage| {
            let has_room = bytes < PACKET_BYTES;
            bytes += message.size();
            has_room
        };
        let messages: Vec<_> = self
            .unacknowledged
            .range(self.sent..)
            .take_while(fits)
            .cloned()
            .collect();
        if messages.is_empty() && !self.is_ack_due {
            return None;
        }
        let offset = self.acknowledged + self.sent as u64;
        self.sent += messages.len();
        self.is_ack_pending = false;
        self.is_ack_due = false;
        Some(Packet {
            view,
            from,
            received: self.received,
            offset,
            messages,
        })
    }

    #[cfg(test)]
    pub(super) fn check_invariants(&self) {
        let bytes: usize = self.unacknowledged.iter().map(PeerMessage::size).sum();
        assert_eq!(self.bytes, bytes, "a link's count of bytes is wrong");
        assert!(
            self.sent <= self.unacknowledged.len(),
            "a link has sent more messages than it has"
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next_packet(link: &mut Link) -> Option<Packet> {
        link.next_packet(View(1), Slot(0))
    }

    fn send(link: &mut Link, message: PeerMessage) -> Packet {
        link.push(message);
        next_packet(link).unwrap()
    }

    #[test]
    fn a_repeated_packet_is_delivered_once() {
        let packet = send(&mut Link::default(), PeerMessage::Recovered);
        let mut receiver = Link::default();
        assert_eq!(receiver.receive(packet.clone()).count(), 1);
        assert_eq!(receiver.receive(packet).count(), 0);
    }

    #[test]
    fn messages_after_a_lost_packet_wait_for_the_resend() {
        let mut sender = Link::default();
        let mut receiver = Link::default();
        let _lost = send(&mut sender, PeerMessage::Recovered);
        let second = send(&mut sender, PeerMessage::MatcherReady);
        assert_eq!(receiver.receive(second).count(), 0);

        sender.sweep(Timestamp::UNIX_EPOCH);
        sender.sweep(Timestamp::UNIX_EPOCH + MIN_RESEND_DELAY);
        let messages: Vec<_> = receiver
            .receive(next_packet(&mut sender).unwrap())
            .collect();
        assert!(matches!(
            messages[..],
            [PeerMessage::Recovered, PeerMessage::MatcherReady]
        ));
    }

    #[test]
    fn an_acknowledgement_waits_for_a_sweep_and_empties_the_buffer() {
        let mut sender = Link::default();
        let mut receiver = Link::default();
        receiver
            .receive(send(&mut sender, PeerMessage::Recovered))
            .for_each(drop);
        assert!(next_packet(&mut receiver).is_none());

        receiver.sweep(Timestamp::UNIX_EPOCH);
        sender
            .receive(next_packet(&mut receiver).unwrap())
            .for_each(drop);
        assert_eq!(sender.bytes, 0);
        sender.check_invariants();
    }
}
