BEGIN TRANSACTION;
CREATE TABLE wansleuth_claims (
	name TEXT NOT NULL, 
	trace TEXT NOT NULL, 
	requested_by TEXT NOT NULL, 
	conversation TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	lease_until DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "wansleuth_claims" VALUES('wansleuth-112d74722260','wansleuth-112d74722260','oncall@example.com','Y2lzY29zcGFyazovL3VzL01FU1NBR0UvMjg4NjA0M2EtNjA3Mi00NTc2LTkwMmMtODFiMDkxNTdmOWUy',1.79828112234395241734e+09,0.0);
INSERT INTO "wansleuth_claims" VALUES('wansleuth-e4bf523068af','wansleuth-e4bf523068af','oncall@example.com','Y2lzY29zcGFyazovL3VzL01FU1NBR0UvMjg4NjA0M2EtNjA3Mi00NTc2LTkwMmMtODFiMDkxNTdmOWUy',1.79828112444680786137e+09,1.79828116944680786127e+09);
CREATE TABLE wansleuth_meta (
	format INTEGER NOT NULL
);
INSERT INTO "wansleuth_meta" VALUES(1);
CREATE TABLE wansleuth_notes (
	"key" TEXT NOT NULL, 
	value JSON NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "wansleuth_notes" VALUES('incident:9cdd5963cdf1a897','{"id": "9cdd5963cdf1a897", "first": {"uuid": "8457b6dc-7434-4fd5-8a4d-94825d828c1b", "type": "tloc_down", "title": "BFD for the tloc went down", "severity": "Major", "active": true, "system_ip": "10.255.0.10", "device": "Lisbon_10-1", "site": "10", "color": "mpls"}, "last_at": 1798281121.1205032, "root": "Y2lzY29zcGFyazovL3VzL01FU1NBR0UvYzE1Y2NjOTEtYzE4NC00NWM3LWE2ZGUtMzkzNDM3NTNkNGQ3", "told": [["tloc_down 10.255.0.10 None", true]], "alarms": 1, "began_at": 1798281121.1205032, "open": {"8457b6dc-7434-4fd5-8a4d-94825d828c1b": ["tloc_down 10.255.0.10 None", "mpls"]}}',1.79828112207499337194e+09);
INSERT INTO "wansleuth_notes" VALUES('site:10','"9cdd5963cdf1a897"',1.79828112208024930955e+09);
INSERT INTO "wansleuth_notes" VALUES('alarm:8457b6dc-7434-4fd5-8a4d-94825d828c1b','"9cdd5963cdf1a897"',1.7982811220815644264e+09);
INSERT INTO "wansleuth_notes" VALUES('alarm-thread:Y2lzY29zcGFyazovL3VzL01FU1NBR0UvYzE1Y2NjOTEtYzE4NC00NWM3LWE2ZGUtMzkzNDM3NTNkNGQ3','"9cdd5963cdf1a897"',1.79828112208459281917e+09);
INSERT INTO "wansleuth_notes" VALUES('requests:d876c66bad34ef8c','{"7bc914ea9b2f999b": 1798281122.1374054}',1.79828112214216065409e+09);
INSERT INTO "wansleuth_notes" VALUES('conversation:Y2lzY29zcGFyazovL3VzL01FU1NBR0UvMjg4NjA0M2EtNjA3Mi00NTc2LTkwMmMtODFiMDkxNTdmOWUy','true',1.79828112219741582866e+09);
INSERT INTO "wansleuth_notes" VALUES('watch:7bc914ea9b2f999b','{"watch": {"address": {"room": "Y2lzY29zcGFyazovL3VzL1JPT00vYzVjZDFhOTQtNWZiMi01ZGE2LWJlNWMtYTRkZWZmMDcyZjFl", "parent": "Y2lzY29zcGFyazovL3VzL01FU1NBR0UvMjg4NjA0M2EtNjA3Mi00NTc2LTkwMmMtODFiMDkxNTdmOWUy"}, "email": "oncall@example.com", "order": {"scope": {"site": "10", "vpn": "10", "destination": "172.16.100.11/32"}, "minutes": 10, "watch": true}, "language": "en", "began": 1798281122.0564697}, "verdicts": {"0": "healthy"}, "until": 1798281124.429205}',1.79828112443029499052e+09);
INSERT INTO "wansleuth_notes" VALUES('news:Y2lzY29zcGFyazovL3VzL01FU1NBR0UvMjg4NjA0M2EtNjA3Mi00NTc2LTkwMmMtODFiMDkxNTdmOWUy','{"verdict": "healthy", "seen": 3, "asked": 3, "worked": 3, "tried": [2802364971, 3166543039, 3548383730, 3948509400, 3948586195], "witness": {"id": 1, "device_trace_id": 705, "source": "172.16.10.11", "destination": "172.16.100.11", "protocol": "tcp", "source_port": 49159, "port": 22, "vpn": "10", "app": "ssh", "dscp": "DEFAULT", "started": 1798281122.36, "flags": ["fif_dpi_not_classified"], "upstream": [{"local": {"system_ip": "10.255.0.10", "name": "Lisbon_10-1", "color": "mpls", "lan_interface": "GigabitEthernet2", "drop_rate": 0.0}, "remote": {"system_ip": "10.255.0.100", "name": "Munich_DC100-1", "color": "mpls", "drop_rate": 0.0}, "packets": 120, "octets": 113280, "loss": 0.0, "latency_ms": 9.0, "jitter_ms": 1.0, "queue": {"number": 2, "limit": 1024, "peak": 0}, "server_side_ms": 19, "flags": ["fif_dpi_not_classified"]}, {"local": {"system_ip": "10.255.0.100", "name": "Munich_DC100-1", "lan_interface": "GigabitEthernet2", "drop_rate": 0.0}, "remote": null, "packets": 120, "octets": 108000, "queue": {"number": 0, "limit": 1024, "peak": 0}, "server_side_ms": 1, "to_lan": true}], "downstream": [{"local": null, "remote": {"system_ip": "10.255.0.100", "name": "Munich_DC100-1", "lan_interface": "GigabitEthernet2", "drop_rate": 0.0}, "packets": 120, "octets": 108000}, {"local": {"system_ip": "10.255.0.100", "name": "Munich_DC100-1", "color": "mpls", "lan_interface": "GigabitEthernet2", "drop_rate": 0.0}, "remote": {"system_ip": "10.255.0.10", "name": "Lisbon_10-1", "color": "mpls", "lan_interface": "GigabitEthernet2", "drop_rate": 0.0}, "packets": 120, "octets": 113280, "loss": 0.0, "latency_ms": 9.0, "jitter_ms": 1.0, "queue": {"number": 2, "limit": 1024, "peak": 0}}], "exits": [{"system_ip": "10.255.0.10", "direction": "upstream", "kind": "SDWAN SESSION", "interface": "GigabitEthernet1", "decision": "routing"}, {"system_ip": "10.255.0.10", "direction": "downstream", "kind": "SERVICE LAN", "interface": "GigabitEthernet2", "decision": "routing"}, {"system_ip": "10.255.0.100", "direction": "upstream", "kind": "SERVICE LAN", "interface": "GigabitEthernet2", "decision": "routing"}, {"system_ip": "10.255.0.100", "direction": "downstream", "kind": "SDWAN SESSION", "interface": "GigabitEthernet1", "decision": "routing"}]}, "trace": {"id": 704, "entry_time": 1798281122360, "name": "wansleuth-112d74722260", "state": "stopping", "scope": {"site": "10", "vpn": "10", "destination": "172.16.100.11/32"}, "message": "Trace is stopping", "edges": [{"system_ip": "10.255.0.10", "failed": false}, {"system_ip": "10.255.0.100", "failed": false, "source": false}]}, "scope": {"site": "10", "vpn": "10", "destination": "172.16.100.11/32"}, "read_at": 1798281124.4177382}',1.79828112442853212354e+09);
INSERT INTO "wansleuth_notes" VALUES('watched:Y2lzY29zcGFyazovL3VzL01FU1NBR0UvMjg4NjA0M2EtNjA3Mi00NTc2LTkwMmMtODFiMDkxNTdmOWUy','{"watch": {"address": {"room": "Y2lzY29zcGFyazovL3VzL1JPT00vYzVjZDFhOTQtNWZiMi01ZGE2LWJlNWMtYTRkZWZmMDcyZjFl", "parent": "Y2lzY29zcGFyazovL3VzL01FU1NBR0UvMjg4NjA0M2EtNjA3Mi00NTc2LTkwMmMtODFiMDkxNTdmOWUy"}, "email": "oncall@example.com", "order": {"scope": {"site": "10", "vpn": "10", "destination": "172.16.100.11/32"}, "minutes": 10, "watch": true}, "language": "en", "began": 1798281122.0564697}, "verdicts": {"0": "healthy"}, "until": 1798281124.429205}',1.79828112443364572523e+09);
CREATE TABLE wansleuth_traces (
	name TEXT NOT NULL, 
	site TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	seconds DOUBLE NOT NULL, 
	trace_id BIGINT, 
	entry_time BIGINT, 
	created_at DOUBLE NOT NULL, 
	closed_at DOUBLE, 
	stopped_at DOUBLE, 
	PRIMARY KEY (name)
);
INSERT INTO "wansleuth_traces" VALUES('wansleuth-112d74722260','10','{"site": "10", "vpn": "10", "source": null, "destination": "172.16.100.11/32", "port": null, "protocol": null, "toward": null}',2.0,704,1798281122360,1.79828112234395241734e+09,1.79828112438194704053e+09,1.79828112438759803769e+09);
INSERT INTO "wansleuth_traces" VALUES('wansleuth-e4bf523068af','10','{"site": "10", "vpn": "10", "source": null, "destination": "172.16.100.11/32", "port": null, "protocol": null, "toward": null}',2.0,720,1798281124454,1.79828112444680786137e+09,NULL,NULL);
CREATE INDEX ix_wansleuth_traces_stopped_at ON wansleuth_traces (stopped_at);
CREATE INDEX ix_wansleuth_claims_trace ON wansleuth_claims (trace);
CREATE INDEX ix_wansleuth_notes_updated_at ON wansleuth_notes (updated_at);
COMMIT;
