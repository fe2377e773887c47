greeting: "Hello. Tell me what fails and from where, or ask what is down. Say \"help\" for more."
thanks: "You are welcome."
unsure: "I am not sure what you mean, so I did nothing."
cannot: "I cannot do that, or did not understand it. Say \"help\" for what I can do."
read_as: "Read as: {command}"
pick: "Press a button, or send its number."
two_faults: "\"fix\", \"check again\" and \"write it up\" mean the first fault. For the other, add its site, as in \"fix SITE\"."
not_looked_at: "I did not look at {subject}."
unseen_thread: "I cannot see the earlier messages of this thread, so please give me the details."
read_only: "I never change the network: I only start and stop my own traces. Say \"fix\" for the lines to paste, and \"check again\" after you make the change."
no_case: "I have no trace in this conversation yet. Tell me what fails and from where, or say \"status\"."
no_runbook: "No runbook of mine covers that."
runbook_says: "[{?team}Your runbook says|In general, and not as a finding about your network]: {text}"
unmatched: "The routers recognized no failing flow as {application}, so this may be other traffic. {claim}"
partial: "I cannot call this healthy, because part of your message went unanswered. Of what I traced: {claim}"
still_open: "This does not clear the fault traced earlier: {claim}"
aside: "The earlier fault is still open: \"check again\", \"fix\" and \"write it up\" mean that one."
nothing_pending: "Nothing here is waiting for an answer. To answer a question of mine, reply in its thread."
ping: "Ping is not traced: NWPI sees only TCP and UDP. Test with a real connection."
by_rules: "answered by rules, without a model"
help: |
  Describe the problem in one message, and I will trace it and name the cause. These commands always work:
  Trace: "trace Lisbon to 10.1.1.5 tcp/22". Then "check again", "compare with Porto", "watch for 30 minutes", "stop".
  Now: "status", "status Lisbon", "tunnels at Lisbon", "routes at Lisbon to 10.1.1.5", "top Lisbon".
  Equipment: "routers", "routers Lisbon", "certificates", "interfaces Lisbon", "neighbors Lisbon".
  The past: "history Lisbon yesterday 15:00", "what changed at Lisbon?", "circuits by load last 7 days".
  Configuration: "policy 10.2.2.2 to 10.1.1.5 tcp/22", "show policy at Lisbon", "reach 10.1.1.5 tcp/22", "fix".
  A change: "baseline CHG42", "compare with baseline CHG42", "which change".
  Later: "notify Lisbon", "mute Lisbon for 2 hours", "digest 08:00", "schedules".
  About an answer: "why?", "shorter", "more detail", "show flow 2", "write it up", "write up for the carrier".
  Also: "where is sap.example.com", "list sites", "list traces", "read trace 32", "what does TailDrop mean?".

beside:
  title: "From {site}: {claim}"
  place: "[{name}|site {site}]"
  site: "[{name}|Site {site}]"
  same: "[{?faulty}Both sites meet the same fault, so it is not only {there}.|The traffic fares alike from both sites.]"
  differs: "[{?faulty}There is a fault from both {there} and {here}, but not the same one.|The same traffic fails from one of the two sites only.]"
  unclear: "One of the two traces came to no conclusion, so I cannot say whether the sites differ."

ask:
  no_site: "Which site are the affected users at?"
  site_needed: "Which site do you mean?"
  unknown_site: "I know no site or router called {subject}. Which site do you mean?"
  which_site: "That fits several sites. Which one do you mean?"
  unknown_address: "I cannot find {subject} in any site's subnets or routes. Which site is it at?"
  overlap: "{subject} exists in several places. Which one do you mean?"
  no_vpn: "Which VPN is the traffic in at site {subject}?"
  unknown_vpn: "That site has no service VPN {subject}. Which VPN is the traffic in?"
  address: "{subject} is not a valid address. What is the right one?"
  port: "{subject} is not a valid port. Which port is it, from 1 to 65535?"
  vpn: "{subject} is not a valid VPN. Which VPN is the traffic in?"
  minutes: "I cannot use {subject} as a duration. How many minutes, from 1 to 1440?"
  source_elsewhere: "{subject} is not at the site that you named, so a trace there would see nothing. At which site is the client?"
  what_fails: "That is the site's state, and no test of its traffic. What fails there, and what is it trying to reach?"
  which_traffic: "I could not tell which traffic to trace, so I traced nothing. Where is the client, and what is it trying to reach?"
  value: "I cannot use {subject} there. Say \"help\" for the commands."
  two_ends: "From where to where? Say, for example, \"policy 10.2.2.2 to 10.1.1.5 tcp/22\"."
  choices: "Choices"
  place: "[{site_name} (site {site})|site {site}[ ({name})]][, VPN {vpn}[ ({vpn_name})]]"

trouble:
  unreachable: "I cannot reach the SD-WAN Manager[ ({detail})]. Check VMANAGE_URL and the network path to it, then ask again."
  busy: "The SD-WAN Manager is too busy to answer[ ({detail})]. Ask again in a minute."
  tls: "I cannot verify the SD-WAN Manager's TLS certificate[ ({detail})]. Set VMANAGE_CA_BUNDLE to the certificate of its CA."
  login_refused: "The SD-WAN Manager refused my login: the password or API key is wrong, or the account is locked. Correct VMANAGE_USER and VMANAGE_PASS, or VMANAGE_API_KEY.[ To avoid a lock-out, I will not try the same credentials for {minutes} min.]"
  password_expired: "The SD-WAN Manager wants my account's password changed. Change it there, and update VMANAGE_PASS."
  forbidden: "My account on the SD-WAN Manager lacks a right[ ({detail})]. It needs Device Monitoring read and write; \"wansleuth doctor\" checks the rest."
  missing: "This SD-WAN Manager does not offer a call that I need[ ({detail})]. Run \"wansleuth doctor\" to see which."
  too_large: "The SD-WAN Manager's reply is too large[ ({detail})]. Ask again with an address or a port."
  malformed: "I cannot read the SD-WAN Manager's reply[ ({detail})]. Run \"wansleuth doctor\", and report what it says."
  data_stream_off: "I cannot trace: Data Stream is off on the SD-WAN Manager. Enable it under Administration > Settings > Data Stream, then ask again."
  refused: "The SD-WAN Manager refused[: {detail}]. Deal with that, then ask again."
  edges_unreachable: "I cannot trace there: the Manager cannot reach {subject}. Check its power, circuits and control connections, or trace from the other end."
  edges_unsupported: "I cannot trace there: {subject} cannot run NWPI, which needs IOS XE 17.4 or later. Trace from the other end."
  no_slot: "No trace slot came free at site {subject}. Stop a trace that is no longer needed in the Manager, then ask again."
  start_failed: "The trace did not start at site {subject}[: {detail}]. Check the edge in the Manager, then ask again."
  unknown_trace: "The Manager has no trace {subject}. Say \"list traces\" to see the ones it has."

progress:
  starting: "⏳ I am starting a trace: {scope}."
  not_run: "⏳ Requested: {scope}."
  proven: "A trace proved this [{?just}under a minute|{age}] ago, for [{?exact}the same traffic|a neighbor's traffic to the same server]: {claim}"
  waiting: "⏳ All trace slots are taken. Your trace is waiting for one: {scope}."
  live: "🔎 The trace is live: {scope}. Reproduce the problem now, with a real connection (ping is not traced). I will listen for up to {seconds} s."
  done: "🔎 The trace is over: {scope}."

approval:
  ask: "This needs approval: [{?watch}a watch|a trace][ of {minutes} minutes] at {scope}. Go ahead?"
  how: "Press a button, or type \"yes\" or \"no\", within {minutes} min.[{?several} The answer is for all of them.]"
  why: "A person must approve a trace at a site that the administrator has listed, one of over 15 minutes, and one that the message seems to rule out.\n{subject}"
  say_so: "{subject}\nSay \"yes\" to approve it, or \"no\"."
  refused: "Understood. I started nothing."
  expired: "That request has expired or was replaced, and I started nothing. Ask again if you still need it."

button:
  details: "Details"
  recheck: "Trace again"
  fix: "Fix"
  write_up: "Write up"
  approve: "Yes, go ahead"
  refuse: "No"

watch:
  started: "I am watching for {minutes} minutes: {scope}. I will stay quiet until I see a fault. Say \"stop\" to end it."
  seen: "The watch saw this. {claim}"
  summary: "The watch is over: {scope}."
  stopped: "I stopped the watch: {scope}."
  replaced: "I ended the earlier watch: {scope}."
  blind: "The watch cannot trace at the moment, and will keep trying. {claim}"
  tally: "Traces: {rounds}. With a fault: {faults}. Clean: {clean}. Without usable traffic: {empty}.[ Attempts that could not run: {failed}.]"
  nothing_seen: "I saw no traffic, so I cannot say that it works."
  account: "From {began} to {until}: {scope}."
  running: "The watch is still running."

news:
  of_the_thread: "This is what I know of this thread. Say \"status\" for the network as it is now."
  title: "Nothing new since {when}. Say \"check again\" for a new trace."

stop:
  done: "Stopped. I cancelled the request, and any trace of its own."
  nothing: "Nothing is running in this conversation."

refusal:
  stranger: "Sorry, you are not on this bot's list of users. Ask its administrator to add you to WEBEX_ALLOWED_USERS."
  too_long: "That message is too long for me: the limit is {limit} characters. Send the essentials: what fails, from where, to where."
  too_many: "That is more than {limit} requests in a minute, so I skipped this one. Ask again in a minute."
  no_text: "I can read only text. Tell me what fails and from where."
  unknown_button: "I do not know that button. Tell me what you need, or say \"help\"."
  failed: "Something went wrong on my side, and I could not finish. Ask again; if it repeats, give the administrator this reference: {reference}."

lookup:
  sites: "{count} sites[, of which the first {shown}]:"
  traces: "The latest traces on the Manager. Say \"read trace N\"."
  no_traces: "The Manager lists no traces."
  located: "{address} is at {places}."
  not_located: "I cannot find {address} in any site's subnets or routes."
  no_flow: "Trace {trace} has no flow {flow}.[ It has: {flows}.]"
  no_flows: "Trace {trace} holds no flows to show."

explain:
  title: "How I got that: {calls} model calls, {tokens} tokens, {seconds} s."
  step: "{action}[ · {seconds} s][ · {tokens} tokens][ · guard: {guard}]"

label:
  model: "Model"
  unanswered: "Not answered"
  compared: "Compared"
  also_read: "Also read"
  did_you_mean: "Did you mean"
