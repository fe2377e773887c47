# For each kind, or kind.variant: what it `says`, what the evidence `shows`, and the smallest `fix`.
acl_drop:
  says: "{device} drops {traffic}: [ACL {policy}[, {rule}][, {side}][ on {interface}]|the {side} ACL on {interface}|an {side} ACL|an ACL]."
  shows: "[{?inferred}The router reported no drop, but its config drops this flow. ][Sequence {sequence} drops {match}[{?every_port} on every port].|Sequence {sequence} drops {sources} → {destinations}[ on port {ports}|{?every_port} on every port].|{?default}No sequence accepts this flow.|It could be any of {suspects}.]"
  fix: "If the block is not intended, [{?default}add a sequence that accepts this traffic|accept this traffic ahead of sequence {sequence}|accept this traffic ahead of the sequence that drops it]. Keep the new match narrow."
  implicit:
    says: "{device} drops {traffic} at a transport interface: the implicit ACL does not allow it."
    fix: "If the service is needed there, allow that one service on the tunnel interface."
data_policy_drop:
  says: "{device} drops {traffic}: [data policy {policy}[ ({definition} in the Manager)| (one of {definitions} in the Manager)][, {rule}]|a centralized data policy]."
  fix: "If the block is not intended, accept this traffic [{?default}in a sequence of its own|ahead of sequence {sequence}|in an earlier sequence]. The policy also applies to the other sites in its site list."
  sig:
    says: "{device} drops {traffic}: [data policy {policy}[, {rule}],|a data policy] sends it to SIG, and no SIG tunnel took it."
    fix: "Restore the SIG tunnels. Fallback to routing would restore access but skips that inspection, so security should decide."
  or_strict:
    shows: "A strict SLA gives the same drop cause, and only packet detail tells them apart."
sla_strict_drop:
  says: "{device} drops {traffic} by design: [app-route policy {policy}[ ({definition} in the Manager)| (one of {definitions} in the Manager)][, {rule}],|an app-route policy] is strict, and no tunnel meets its SLA[ class {sla}]."
  shows: "[BFD averages: {tunnels}.]"
  fix: "Repair a circuit, or replace strict with fallback if poor service beats none."
firewall_drop:
  says: "The firewall on {device} drops {traffic}[: policy {policy}[, {rule}]][ (zone pair {zone_pair})]."
  shows: "[That rule drops {match}.]"
  fix: "If the block is not intended, add an inspect rule for this traffic alone[{?default}| ahead of sequence {sequence}]."
  zone:
    says: "The firewall on {device} drops {traffic}: no zone pair covers its way in and its way out."
    fix: "If this traffic is wanted, put its VPN in a zone and add a zone pair with a narrow inspect rule."
firewall_state_drop:
  says: "The firewall on {device} drops {traffic}: the packets fit no session that it knows."
  fix: "Make both directions cross the same router. A new permit rule will not help."
  asymmetric:
    says: "The firewall on {device} drops {traffic}: routing is asymmetric, so it sees only one direction."
  capacity:
    says: "The firewall on {device} drops {traffic}: it cannot create the session."
    fix: "Look for a flood of connections, then check the session limits."
security_block:
  says: "Security inspection (UTD) on {device} blocks {traffic}[: profile {policy}]."
  shows: "A trace does not show the signature or category."
  fix: "Find the event in the UTD log. If it is a false positive, have security allow that one item; if the engine is down, restore it."
no_route:
  says: "{device} has no route to {host}[ in VPN {vpn}][{?downstream}, so it drops the replies]."
  fix: "Advertise the prefix, or correct the control policy that filters it. If a static route is configured, check that its next hop answers ARP."
  discard:
    says: "{device} discards {traffic}: only a Null0 route matches {host}[ in VPN {vpn}]."
    fix: "Restore the specific route. Keep the discard route: it guards a summary."
  internet:
    says: "{device} lacks the route to {prefix}, the LAN of {peer}[ in VPN {vpn}], so its default route sends {traffic} to the internet."
    fix: "Advertise the prefix, or correct the control policy that filters it. The internet circuit is not at fault."
  breakout:
    says: "A data policy on {device} sends {traffic} to the internet, though {host} is on the LAN of {peer}."
    fix: "Accept your own prefixes in a sequence ahead of the breakout. The internet circuit is not at fault."
tunnel_down:
  says: "{device} has no working tunnel[ to {peer}][ ({colors} down)], so it drops {traffic}."
  shows: "A trace cannot show why a tunnel is down."
  fix: "Check the circuits at both ends, then BFD history, NAT types and IPsec replay errors."
  lookup:
    says: "{device} drops {traffic}: it finds no tunnel for it."
  spare:
    says: "The[ {color}] tunnel from {device} to {peer} is down. A trace cannot show why: check BFD history, NAT types and replay errors at both ends."
routing_loop:
  says: "Packets circle between {members}[{?cause}, until their TTL runs out on {device}]."
  fix: "Compare the prefix's origin on these routers, and check loop prevention in the redistribution."
  ttl:
    says: "The TTL of {traffic} runs out on {device}, which points to a loop[ through {members}]."
next_hop_unresolved:
  says: "{device} drops {traffic}: the next hop towards {host} does not answer ARP[ on {interface}]."
  fix: "Check that the host or next hop is up, and its switch port and VLAN."
nat_failure:
  says: "{device} drops {traffic}: NAT cannot translate it."
  fix: "Check the NAT pool, its port limits and the NAT configuration of the internet interface."
  redirect:
    says: "{device} drops {traffic}: [data policy {policy}[, {rule}],|a data policy] sends it to NAT, where it cannot be routed."
    fix: "Accept this traffic in an earlier sequence, so that it stays out of NAT."
mtu_drop:
  says: "{device} drops the large packets of {traffic}[ ({rate}%)]: they exceed the tunnel's MTU[ on {color}] and cannot be fragmented."
  shows: "[{?mpls_label}Mpls in this cause is the overlay's label, not a circuit.]"
  fix: "Clamp the TCP MSS, let ICMP \"fragmentation needed\" through, or shrink UDP payloads."
qos_drop:
  says: "{device} drops [{rate}%|part] of {traffic}: [queue {queue}|a queue][ towards {color}] is congested."
  shows: "[The queue reached {peak} of {limit} packets.][ Latency is {latency} ms.]"
  fix: "Check the traffic's class and the shaper. Move it to a better queue, or add bandwidth."
  full:
    says: "On {device}, queue {queue}[ towards {color}] is full, and delays {traffic}."
  policer:
    says: "A policer on {device} drops [{rate}%|part] of {traffic}."
    fix: "Correct the traffic's marking, or raise that policer's rate."
  licence:
    says: "{device} drops [{rate}%|part] of {traffic}: it has reached its licensed throughput."
    fix: "Raise the throughput tier, or move traffic off this router."
ipsec_drop:
  says: "IPsec on {device} drops [{rate}%|part] of {traffic}: a replay, integrity or key error."
  fix: "Read the IPsec drop counters at both ends. A rekey or a wider replay window is the usual cure; a carrier ticket is not."
  overload:
    says: "{device} drops [{rate}%|part] of {traffic}: its crypto engine is overloaded."
    fix: "Check data-plane load, and move traffic off this router or resize it."
other_drop:
  says: "{device} drops [{?fatal}|{rate}% of ]{traffic}, with the cause {cause}."
  shows: "I have no rule for this cause."
  fix: "Run the command twice to see the counter rise, then look the cause up or give it to Cisco TAC."
  unnamed:
    says: "{device} drops [{?fatal}|{rate}% of ]{traffic}, and does not say why."
    shows: ""
    fix: "Run the command twice while you reproduce the problem, and see which counter rises."
wan_loss:
  says: "The[ {color}] path from {device} to {peer} loses {rate}% of {traffic}."
  shows: "Measured over {packets} packets. They left one router and did not reach the other."
  fix: "If the link is full, relieve it. If not, give the carrier this circuit, direction and time. Meanwhile, steer the traffic to another color."
  all_colors:
    shows: "Several transports of {device} lose packets together, which points at a router more than at a carrier."
    fix: "Check data-plane utilization on {device} and {peer} before you call a carrier."
sla_violation:
  says: "{device} sends {traffic}[ over {color}] although that tunnel misses its SLA[ class {sla}][ (policy {policy}[, {rule}])]."
  shows: "[This flow saw {rate}% loss[ and {latency} ms][, with {jitter} ms of jitter].]"
  fix: "See which limit is missed, and repair that circuit. BFD averages lag, so failover can be slow."
  no_tunnel:
    says: "No tunnel from {device} meets the SLA[ class {sla}][ (policy {policy}[, {rule}])]. It sends {traffic}[ over {color}] anyway."
    fix: "See which limit is missed, and repair one circuit."
high_latency:
  says: "The[ {color}] path from {device} to {peer} is slow: {latency} ms."
  fix: "Compare with this circuit's usual delay. Ask the carrier about a reroute, or prefer a faster color."
  server_side:
    says: "The network beyond {device}, on the server's side, adds {latency} ms."
path_moved:
  says: "{device} moved {traffic} from {preferred} to {color}, as its app-route policy[ {policy}] intends: {preferred} does not meet the SLA. Look at that circuit."
  fix: "Nothing in the policy needs changing."
  changed:
    says: "The path changed at {device} during the flow[, which ended on {color}]."
  late_dpi:
    says: "{device} recognized the application late, so the flow changed path after its first packets."
  bypassed:
    says: "{device} did not carry out a policy action for {traffic}, so it may take an unintended path."
connection_reset:
  says: "The connection is refused beyond {device}: {host}, or a device before it, answers with a reset."
  shows: "The SD-WAN carried both directions."
  fix: "Ask the server's owner whether the service listens on[ port {port}| that port], and check any firewall before it."
  inspected:
    shows: "The SD-WAN carried both directions. UTD inspected the flow and raised no alert."
no_reply:
  says: "{device} delivered the traffic[ on {interface}], and nothing came back from {host}."
  shows: "A trace cannot tell a host that is down from a host firewall or a wrong return route."
  fix: "Ask the server's owner to check the host, its firewall, and its route back to[ {client}| the client]."
  internet:
    says: "{device} sent the traffic to the internet[ on {interface}], and nothing came back from {host}."
    shows: "A trace sees nothing past this router."
    fix: "Check the internet circuit, then whether the destination accepts your public address."

part:
  withheld: "a user whose name is withheld"
  upstream: "this traffic"
  downstream: "the replies"
  in: "inbound"
  out: "outbound"
  sequence: "sequence {sequence}"
  default: "default action"
  likely: "Likely: {claim}"
  share: "{count} of {asked} [{?one}flow|flows][; {worked} worked][{?unseen}; the server never saw [{?single}it|them]]"
  reference: "[trace {trace}, ]flow {flow}"
  scope: "[{site_name} (site {site})|site {site}][, VPN {vpn}][, from {source}][, to {name} ({destination})|, to {destination}|, to {name}|, to {toward_name} (site {toward})|, to site {toward}][, {protocol}][, port {port}][, application {application}]"
  trace: "[Trace {trace}|Saved trace][ · {scope}]"
  aside: "Other traffic: {claim}"
  more: "{count} more; ask for details."

label:
  path: "Path"
  evidence: "Evidence"
  confirm: "Confirm"
  fix: "Fix"
  also: "Also"
  symptom: "Symptom"
  note: "Note"
  changed: "Changed"
  gaps: "Not seen"
  next: "Next"
  filter: "Filter"
  before: "Before"
  now: "Now"
  runbook: "Runbook"
  review: "Review"
  general: "In general"
  policies: "Policies"
  flags: "Flags"
  upstream: "Client to server"
  downstream: "Server to client"
  when: "When"
  scope: "Scope"
  watch: "Watch"
  alarm: "Alarm"
  ruled_out: "Ruled out"
  unknown: "Unknown"

healthy:
  says: "The SD-WAN carries this traffic well: [{?one}the one flow|{?two}both flows|all {asked} flows] got through[{?moved}, though not on the preferred path]."
  shows: "No drops or loss that matter[; {latency} ms over {color}]."
  next: "If users still suffer, look at the client, the server or DNS, or ask me to watch for 30 minutes."
empty:
  says: "I saw no matching traffic, so I cannot tell whether it works.[ The trace holds {seen} other flows.]"
  next: "Check the site, VPN and addresses, then say \"check again\" and make a real TCP or UDP connection: ping is not traced. If traffic was running, check that it reaches the edge, and that the edge reaches the Data Stream address."
  edge_down: "{subject} is unreachable. Check whether the LAN gateway still points at it."
unexercised:
  says: "I cannot say that it is fixed: other traffic works, but the traffic that failed was not tried again."
  next: "Make the same connection as before, and say \"check again\"."
unclear:
  says: "I cannot tell: I found no cause in [{?one}the one flow|{asked} flows], but the evidence is incomplete."
  next: "Reproduce the problem and say \"check again\", or open the trace in the Manager."

gap:
  packet_detail: "packet detail[ ({reason})]"
  active_flows: "flows still running[ ({reason})]"
  readout: "the event readout[ ({reason})]"
  config: "the config of {subject}[ ({reason})]"
  config_changed: "the config of {subject} as it was: it has changed since this trace"
  config_later: "the config as it was during this trace: I read today's"
  bfd: "BFD sessions of {subject}[ ({reason})]"
  routes: "OMP routes of {subject}[ ({reason})]"
  quality: "tunnel statistics of {subject}[ ({reason})]"
  definitions: "policy definitions[ ({reason})]"
  changes: "the audit log[ ({reason})]"
  inventory: "the inventory[ ({reason})]"
  sampled: "most flows: the trace was sampled, as on a hub it must be unless you give an address or port"
  older_edge: "queue details, which [{subject}|an edge] is too old to report"
  offline: "packet detail and configs, which a saved reply does not hold"
  flows: "the latest flows[ ({reason})]"
  partial: "some flows: the Manager gave {subject}"
  unreadable: "parts of {subject} flows, which I could not parse ({reason})"
  unexplained: "the flows behind an event that the Manager raised ({reason})"
  undecided: "the outcome of a flow that had only just begun"
  not_retried: "the traffic that failed before[ ({subject})]"
  not_retried_large: "a large transfer like the one that failed[ ({subject})]"
  partly_retried: "other pairs of hosts that failed before, and did not try again: {subject}"
  other_color: "whether {subject} itself is better: no flow took it this time"
  one_way: "whether the server got the UDP packets: they were delivered, and no answer came or may be due"
  path_ends: "why a flow ends at [{subject}|its last hop] with no drop reported"
  edge_unreachable: "traffic through {subject}, which is unreachable"
  edge_failed: "traffic through {subject}, where the trace did not start[ ({reason})]"
  edge_unsupported: "traffic through {subject}, which cannot run NWPI"
  trace_failed: "part of the trace, which ended badly[ ({reason})]"

recheck:
  fixed: "Fixed: the traffic that failed now gets through."
  unchanged: "Unchanged. {claim}"
  changed: "Changed. {claim}"
  no_traffic: "No traffic seen this time, so I cannot say whether anything changed."
  unclear: "I cannot say whether anything changed: the new evidence is incomplete."

why:
  proven: "This is proven: it rests on what {device} itself reported."
  likely: "This is likely, not proven: it rests on an inference, and not on a router's own word alone."
  none: "The verdict rests on the counters and flags of {asked} flows."

flow:
  title: "Flow {flow}: {source} → {destination}[ {protocol}][/{port}][ ({app})][, VPN {vpn}][, DSCP {dscp}][{?running}, still running]"
  router: "[in {arrives}; ][out {leaves}[ ({kind})]; ][decided by {decision}; ][drops {drops}; ]"
  link: "{color}[, {packets} packets][, loss {loss}%][, {latency} ms|, latency not measured][, jitter {jitter} ms][, queue {queue} at {peak} of {limit}]"
  nothing: "No packet was seen in this direction."
  others: "Other flows: {flows}. Say \"show flow N\"."
  figures: "[{loss}% loss][{?both} · ][{latency} ms]"
  internet: "internet"

short:
  acl_drop: "ACL"
  data_policy_drop: "Data policy"
  sla_strict_drop: "Strict SLA"
  firewall_drop: "Firewall"
  firewall_state_drop: "No firewall session"
  security_block: "UTD block"
  no_route: "No route"
  tunnel_down: "Tunnels down"
  routing_loop: "Loop"
  next_hop_unresolved: "No ARP answer"
  nat_failure: "NAT fails"
  mtu_drop: "Over the MTU"
  qos_drop: "QoS drops"
  ipsec_drop: "IPsec drops"
  other_drop: "Drops"
  wan_loss: "Loss"
  sla_violation: "SLA missed"
  high_latency: "Slow"
  path_moved: "Moved"
  connection_reset: "Reset"
  no_reply: "No reply"
