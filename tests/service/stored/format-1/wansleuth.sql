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
INSERT INTO "wansleuth_claims" VALUES('wansleuth-762d492c376b','wansleuth-762d492c376b','oncall@example.com','Y2lzY29zcGFyazovL3VzL01FU1NBR0UvZjI3N2NmNWMtYzZmMC00ZDUzLWExNmMtZWEyYThjMmRlOTFl',1.79819924244510889049e+09,0.0);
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
INSERT INTO "wansleuth_notes" VALUES('requests:d876c66bad34ef8c','{"762d492c376b911f": 1798199242.2128797, "9b713863d297d9bc": 1798199242.8331444, "c2fd93ca9663532f": 1798199244.5386164}',1.79819924454008436202e+09);
INSERT INTO "wansleuth_notes" VALUES('conversation:Y2lzY29zcGFyazovL3VzL01FU1NBR0UvZjI3N2NmNWMtYzZmMC00ZDUzLWExNmMtZWEyYThjMmRlOTFl','true',1.79819924225871753697e+09);
INSERT INTO "wansleuth_notes" VALUES('card:Y2lzY29zcGFyazovL3VzL01FU1NBR0UvYmUyNzA2NTMtNWNkMy00YmFlLTlkNjMtOTFlOTE3OTk1MTdl','{"room": "Y2lzY29zcGFyazovL3VzL1JPT00vYzVjZDFhOTQtNWZiMi01ZGE2LWJlNWMtYTRkZWZmMDcyZjFl", "parent": "Y2lzY29zcGFyazovL3VzL01FU1NBR0UvZjI3N2NmNWMtYzZmMC00ZDUzLWExNmMtZWEyYThjMmRlOTFl"}',1.79819924276328158376e+09);
INSERT INTO "wansleuth_notes" VALUES('conversation:Y2lzY29zcGFyazovL3VzL01FU1NBR0UvODdiMzYxMDAtM2Y4MC00N2ZiLWIwYWEtMjMwZGFhZTA4ODJl','true',1.79819924287826228134e+09);
INSERT INTO "wansleuth_notes" VALUES('card:Y2lzY29zcGFyazovL3VzL01FU1NBR0UvYmM2NTdmMTAtNmQyOC00MDUzLWExMzgtY2U3MWI4ZmY5YWE3','{"room": "Y2lzY29zcGFyazovL3VzL1JPT00vYzVjZDFhOTQtNWZiMi01ZGE2LWJlNWMtYTRkZWZmMDcyZjFl", "parent": "Y2lzY29zcGFyazovL3VzL01FU1NBR0UvODdiMzYxMDAtM2Y4MC00N2ZiLWIwYWEtMjMwZGFhZTA4ODJl"}',1.79819924294596505164e+09);
INSERT INTO "wansleuth_notes" VALUES('conversation:Y2lzY29zcGFyazovL3VzL01FU1NBR0UvY2NhN2I2YTItYjUzNy00N2E3LThiOGEtYWM1ZDY4YWQxOWQ4','true',1.79819924462547755237e+09);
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
INSERT INTO "wansleuth_traces" VALUES('wansleuth-762d492c376b','10','{"site": "10", "vpn": "10", "source": "172.16.10.0/24", "destination": "172.16.100.0/24", "port": 22, "protocol": "tcp", "toward": "100"}',120.0,704,1798199242458,1.79819924244510889049e+09,1.79819924263860893244e+09,1.79819924264682388308e+09);
CREATE INDEX ix_wansleuth_traces_stopped_at ON wansleuth_traces (stopped_at);
CREATE INDEX ix_wansleuth_claims_trace ON wansleuth_claims (trace);
CREATE INDEX ix_wansleuth_notes_updated_at ON wansleuth_notes (updated_at);
COMMIT;
