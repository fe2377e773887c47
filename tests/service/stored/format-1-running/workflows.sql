BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('47db2506-3a8c-45ed-a73f-c3d45fbd0f4b','1',1798281120000,1798281120000,'wansleuth');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
INSERT INTO "operation_outputs" VALUES('alarm-edb5b758ac64b1c7',1,'place','gASVNgEAAAAAAAB9lCiMBWFsYXJtlH2UKIwEdXVpZJSMJDg0NTdiNmRjLTc0MzQtNGZkNS04YTRkLTk0ODI1ZDgyOGMxYpSMBHR5cGWUjAl0bG9jX2Rvd26UjAV0aXRsZZSMGkJGRCBmb3IgdGhlIHRsb2Mgd2VudCBkb3dulIwIc2V2ZXJpdHmUjAVNYWpvcpSMBmFjdGl2ZZSIjAlzeXN0ZW1faXCUjAsxMC4yNTUuMC4xMJSMBmRldmljZZSMC0xpc2Jvbl8xMC0xlIwEc2l0ZZSMAjEwlIwFY29sb3KUjARtcGxzlHWMCGluY2lkZW50lH2UKIwCaWSUjBA5Y2RkNTk2M2NkZjFhODk3lIwFZmlyc3SUfZQoaANoBGgFaAZoB2gIaAloCmgLiGgMaA1oDmgPaBBoEWgSaBN1dXUu',NULL,NULL,1798281121988,1798281122029,'py_pickle','wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('alarm-edb5b758ac64b1c7',2,'post','gASVVAAAAAAAAACMUFkybHpZMjl6Y0dGeWF6b3ZMM1Z6TDAxRlUxTkJSMFV2WXpFMVkyTmpPVEV0WXpFNE5DMDBOV00zTFdFMlpHVXRNemt6TkRNM05UTmtOR1EzlC4=',NULL,NULL,1798281122035,1798281122046,'py_pickle','wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('alarm-edb5b758ac64b1c7',3,'save','gAROLg==',NULL,NULL,1798281122064,1798281122090,'py_pickle','wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('intake-7bc914ea9b2f999b',1,'admit','gASVPgEAAAAAAAB9lIwDam9ilH2UKIwCaWSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdk1qZzROakEwTTJFdE5qQTNNaTAwTlRjMkxUa3dNbU10T0RGaU1Ea3hOVGRtT1dVeZSMB2FkZHJlc3OUfZQojARyb29tlIxMWTJselkyOXpjR0Z5YXpvdkwzVnpMMUpQVDAwdll6VmpaREZoT1RRdE5XWmlNaTAxWkdFMkxXSmxOV010WVRSa1pXWm1NRGN5WmpGbJSMBnBhcmVudJRoBHWMBWVtYWlslIwSb25jYWxsQGV4YW1wbGUuY29tlIwCYXSUR0Hay+Xog50zjAR0ZXh0lIw0d2F0Y2ggc2l0ZSAxMCB2cG4gMTAgdG8gMTcyLjE2LjEwMC4xMSBmb3IgMTAgbWludXRlc5R1cy4=',NULL,NULL,1798281122114,1798281122146,'py_pickle','wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('intake-7bc914ea9b2f999b',2,'turn',NULL,NULL,'turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b',1798281122152,1798281122161,NULL,'wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b',1,'think','gASVOQEAAAAAAAB9lCiMB3Bvc3RpbmeUfZSMBXJlcGx5lH2UKIwIaGVhZGxpbmWUjIBJIGFtIHdhdGNoaW5nIGZvciAxMCBtaW51dGVzOiBzaXRlIDEwLCBWUE4gMTAsIHRvIDE3Mi4xNi4xMDAuMTEvMzIuIEkgd2lsbCBzdGF5IHF1aWV0IHVudGlsIEkgc2VlIGEgZmF1bHQuIFNheSAic3RvcCIgdG8gZW5kIGl0LpSMBmZvb3RlcpSMImFuc3dlcmVkIGJ5IHJ1bGVzLCB3aXRob3V0IGEgbW9kZWyUdXOMBXdhdGNolH2UKIwFc2NvcGWUfZQojARzaXRllIwCMTCUjAN2cG6UjAIxMJSMC2Rlc3RpbmF0aW9ulIwQMTcyLjE2LjEwMC4xMS8zMpR1jAdtaW51dGVzlEsKaAmIdXUu',NULL,NULL,1798281122193,1798281122250,'py_pickle','wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b',2,'DBOS.listWorkflows','gARdlC4=',NULL,NULL,1798281122255,1798281122264,'py_pickle','wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b',3,'open_tally','gAROLg==',NULL,NULL,1798281122270,1798281122278,'py_pickle','wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b',4,'watch',NULL,NULL,'watch-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b',1798281122282,1798281122287,NULL,'wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b',5,'post','gASVVAAAAAAAAACMUFkybHpZMjl6Y0dGeWF6b3ZMM1Z6TDAxRlUxTkJSMFV2TnpBME5ETXlZamt0TnpNd01TMDBORGRtTFdFeVpqRXRaVFprWVdVNFpqbGlNR1pqlC4=',NULL,NULL,1798281122290,1798281122303,'py_pickle','wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b',6,'close_progress','gAROLg==',NULL,NULL,1798281122329,1798281122335,'py_pickle','wansleuth',1798281122000);
INSERT INTO "operation_outputs" VALUES('watch-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b',1,'round','gASVuwEAAAAAAAB9lCiMBXRhbGx5lH2UKIwFd2F0Y2iUfZQojAdhZGRyZXNzlH2UKIwEcm9vbZSMTFkybHpZMjl6Y0dGeWF6b3ZMM1Z6TDFKUFQwMHZZelZqWkRGaE9UUXROV1ppTWkwMVpHRTJMV0psTldNdFlUUmtaV1ptTURjeVpqRmyUjAZwYXJlbnSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdk1qZzROakEwTTJFdE5qQTNNaTAwTlRjMkxUa3dNbU10T0RGaU1Ea3hOVGRtT1dVeZR1jAVlbWFpbJSMEm9uY2FsbEBleGFtcGxlLmNvbZSMBW9yZGVylH2UKIwFc2NvcGWUfZQojARzaXRllIwCMTCUjAN2cG6UjAIxMJSMC2Rlc3RpbmF0aW9ulIwQMTcyLjE2LjEwMC4xMS8zMpR1jAdtaW51dGVzlEsKaAOIdYwIbGFuZ3VhZ2WUjAJlbpSMBWJlZ2FulEdB2svl6IOdM3WMCHZlcmRpY3RzlH2UjAEwlIwHaGVhbHRoeZRzjAV1bnRpbJRHQdrL5ekbeBh1jAdwb3N0aW5nlE6MBHJlc3SUSwB1Lg==',NULL,NULL,1798281122317,1798281124434,'py_pickle','wansleuth',1798281124000);
INSERT INTO "operation_outputs" VALUES('alarm-7993a2ea82368608',1,'place','gASVQwEAAAAAAAB9lCiMBWFsYXJtlH2UKIwEdXVpZJSMJGNhZDA1NDc3LWM5YjEtNDNiZS1hOGVmLTY0MDc3ZTZmMjFmOJSMBHR5cGWUjAl0bG9jX2Rvd26UjAV0aXRsZZSMGkJGRCBmb3IgdGhlIHRsb2Mgd2VudCBkb3dulIwIc2V2ZXJpdHmUjAVNYWpvcpSMBmFjdGl2ZZSIjAlzeXN0ZW1faXCUjAwxMC4yNTUuMC4xMDCUjAZkZXZpY2WUjA5NdW5pY2hfREMxMDAtMZSMBHNpdGWUjAMxMDCUjAVjb2xvcpSMDGJpei1pbnRlcm5ldJR1jAhpbmNpZGVudJR9lCiMAmlklIwQNTAyNjViMzlkOWM3MThlZZSMBWZpcnN0lH2UKGgDaARoBWgGaAdoCGgJaApoC4hoDGgNaA5oD2gQaBFoEmgTdXV1Lg==',NULL,NULL,1798281125302,1798281125346,'py_pickle','wansleuth',1798281125000);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('DEE1CF4ED0352199498B71723C236ED1','watch',NULL,2000,NULL,NULL,1,1,0.5,1798281120000,1798281120971,'wansleuth',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('6977A6C030CB009D97166407ADC267A4','turn',NULL,2000,NULL,NULL,1,1,0.5,1798281120000,1798281120985,'wansleuth',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('93E016C8303B5DA34A41B623E4194EE3','intake',NULL,2000,NULL,NULL,1,1,0.5,1798281121000,1798281121001,'wansleuth',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('E0B0B4070710695458CB3EB39D51B427','alarm',NULL,2000,NULL,NULL,1,1,0.5,1798281121000,1798281121021,'wansleuth',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('F310C1ECC6F2A7DCCC16D358B3BD48FC','alarm_check',NULL,2000,NULL,NULL,1,1,0.5,1798281121000,1798281121041,'wansleuth',1,NULL,NULL,NULL);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('alarm-edb5b758ac64b1c7','gASVAgEAAAAAAAB9lCiMBGFyZ3OUfZQojAVhbGFybZR9lCiMBHV1aWSUjCQ4NDU3YjZkYy03NDM0LTRmZDUtOGE0ZC05NDgyNWQ4MjhjMWKUjAR0eXBllIwJdGxvY19kb3dulIwFdGl0bGWUjBpCRkQgZm9yIHRoZSB0bG9jIHdlbnQgZG93bpSMCHNldmVyaXR5lIwFTWFqb3KUjAZhY3RpdmWUiIwJc3lzdGVtX2lwlIwLMTAuMjU1LjAuMTCUjAZkZXZpY2WUjAdlZGdlLTEwlIwEc2l0ZZSMAjEwlIwFY29sb3KUjARtcGxzlHWMAmF0lEdB2svl6Ee2U3WFlIwGa3dhcmdzlH2UdS4=',1798281121000);
INSERT INTO "workflow_input" VALUES('intake-7bc914ea9b2f999b','gASVVwEAAAAAAAB9lCiMBGFyZ3OUfZQojAVldmVudJR9lCiMBGtpbmSUjAdtZXNzYWdllIwCaWSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdk1qZzROakEwTTJFdE5qQTNNaTAwTlRjMkxUa3dNbU10T0RGaU1Ea3hOVGRtT1dVeZSMB3Jvb21faWSUjExZMmx6WTI5emNHRnlhem92TDNWekwxSlBUMDB2WXpWalpERmhPVFF0TldaaU1pMDFaR0UyTFdKbE5XTXRZVFJrWldabU1EY3laakZslIwJcGVyc29uX2lklIxPWTJselkyOXpjR0Z5YXpvdkwzVnpMMUJGVDFCTVJTOW1NR0ptWlROall5MWtNMlU0TFRVeVpEY3RZbVJpTmkweVlUQmlZamcwTmpNM01qWZR1jAJhdJRHQdrL5eiDnTN1hZSMBmt3YXJnc5R9lHUu',1798281122000);
INSERT INTO "workflow_input" VALUES('turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b','gASVTQEAAAAAAAB9lCiMBGFyZ3OUfZQojAJpZJSMUFkybHpZMjl6Y0dGeWF6b3ZMM1Z6TDAxRlUxTkJSMFV2TWpnNE5qQTBNMkV0TmpBM01pMDBOVGMyTFRrd01tTXRPREZpTURreE5UZG1PV1V5lIwHYWRkcmVzc5R9lCiMBHJvb22UjExZMmx6WTI5emNHRnlhem92TDNWekwxSlBUMDB2WXpWalpERmhPVFF0TldaaU1pMDFaR0UyTFdKbE5XTXRZVFJrWldabU1EY3laakZslIwGcGFyZW50lGgEdYwFZW1haWyUjBJvbmNhbGxAZXhhbXBsZS5jb22UjAJhdJRHQdrL5eiDnTOMBHRleHSUjDR3YXRjaCBzaXRlIDEwIHZwbiAxMCB0byAxNzIuMTYuMTAwLjExIGZvciAxMCBtaW51dGVzlHWFlIwGa3dhcmdzlH2UdS4=',1798281122000);
INSERT INTO "workflow_input" VALUES('watch-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b','gASVgAEAAAAAAAB9lCiMBGFyZ3OUfZQojAdhZGRyZXNzlH2UKIwEcm9vbZSMTFkybHpZMjl6Y0dGeWF6b3ZMM1Z6TDFKUFQwMHZZelZqWkRGaE9UUXROV1ppTWkwMVpHRTJMV0psTldNdFlUUmtaV1ptTURjeVpqRmyUjAZwYXJlbnSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdk1qZzROakEwTTJFdE5qQTNNaTAwTlRjMkxUa3dNbU10T0RGaU1Ea3hOVGRtT1dVeZR1jAVlbWFpbJSMEm9uY2FsbEBleGFtcGxlLmNvbZSMBW9yZGVylH2UKIwFc2NvcGWUfZQojARzaXRllIwCMTCUjAN2cG6UjAIxMJSMC2Rlc3RpbmF0aW9ulIwQMTcyLjE2LjEwMC4xMS8zMpR1jAdtaW51dGVzlEsKjAV3YXRjaJSIdYwIbGFuZ3VhZ2WUjAJlbpSMBWJlZ2FulEdB2svl6IOdM3WFlIwGa3dhcmdzlH2UdS4=',1798281122000);
INSERT INTO "workflow_input" VALUES('intake-2de2ab34a624c7ae','gASVVwEAAAAAAAB9lCiMBGFyZ3OUfZQojAVldmVudJR9lCiMBGtpbmSUjAdtZXNzYWdllIwCaWSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdk5tUTBNMkZoT1RRdFlXUXhNaTAwTW1Oa0xUbGhZMlV0WkRRME1UbGpOMkUzTlRKa5SMB3Jvb21faWSUjExZMmx6WTI5emNHRnlhem92TDNWekwxSlBUMDB2WXpWalpERmhPVFF0TldaaU1pMDFaR0UyTFdKbE5XTXRZVFJrWldabU1EY3laakZslIwJcGVyc29uX2lklIxPWTJselkyOXpjR0Z5YXpvdkwzVnpMMUJGVDFCTVJTOW1NR0ptWlROall5MWtNMlU0TFRVeVpEY3RZbVJpTmkweVlUQmlZamcwTmpNM01qWZR1jAJhdJRHQdrL5elK3w11hZSMBmt3YXJnc5R9lHUu',1798281125000);
INSERT INTO "workflow_input" VALUES('alarm-7993a2ea82368608','gASVDQEAAAAAAAB9lCiMBGFyZ3OUfZQojAVhbGFybZR9lCiMBHV1aWSUjCRjYWQwNTQ3Ny1jOWIxLTQzYmUtYThlZi02NDA3N2U2ZjIxZjiUjAR0eXBllIwJdGxvY19kb3dulIwFdGl0bGWUjBpCRkQgZm9yIHRoZSB0bG9jIHdlbnQgZG93bpSMCHNldmVyaXR5lIwFTWFqb3KUjAZhY3RpdmWUiIwJc3lzdGVtX2lwlIwMMTAuMjU1LjAuMTAwlIwGZGV2aWNllIwIZWRnZS0xMDCUjARzaXRllIwDMTAwlIwFY29sb3KUjAxiaXotaW50ZXJuZXSUdYwCYXSUR0Hay+XpTHXxdYWUjAZrd2FyZ3OUfZR1Lg==',1798281125000);
INSERT INTO "workflow_input" VALUES('alarm-6803404783551f26','gASV4gAAAAAAAAB9lCiMBGFyZ3OUfZQojAVhbGFybZR9lCiMBHV1aWSUjCQzOTMzNTQzZC0xZGViLTRjNTItOTczNy1iNzNjYmEwN2ZlYzeUjAR0eXBllIwJc2l0ZV9kb3dulIwFdGl0bGWUjBpCRkQgZm9yIHRoZSBzaXRlIHdlbnQgZG93bpSMCHNldmVyaXR5lIwFTWFqb3KUjAZhY3RpdmWUiIwJc3lzdGVtX2lwlIwMMTAuMjU1LjAuMTAwlIwEc2l0ZZSMAzEwMJR1jAJhdJRHQdrL5elQQHN1hZSMBmt3YXJnc5R9lHUu',1798281125000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('alarm-edb5b758ac64b1c7','gAROLg==',NULL,1798281122000);
INSERT INTO "workflow_output" VALUES('intake-7bc914ea9b2f999b','gAROLg==',NULL,1798281122000);
INSERT INTO "workflow_output" VALUES('turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b','gAROLg==',NULL,1798281122000);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('alarm-edb5b758ac64b1c7','SUCCESS','alarm',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798281121000,1798281122000,'1','',NULL,NULL,1,'alarm',NULL,NULL,NULL,1798281121000,NULL,1,'alarms',NULL,NULL,NULL,'py_pickle',NULL,0,0,1798281122000,'null',NULL,NULL,0,'wansleuth','7036bf84-13ff-4e1f-ad26-4674d9551eee',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('intake-7bc914ea9b2f999b','SUCCESS','intake',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798281122000,1798281122000,'1','',NULL,NULL,1,'intake',NULL,NULL,NULL,1798281122000,NULL,2,'Y2lzY29zcGFyazovL3VzL1JPT00vYzVjZDFhOTQtNWZiMi01ZGE2LWJlNWMtYTRkZWZmMDcyZjFl',NULL,NULL,NULL,'py_pickle',NULL,0,0,1798281122000,'null',NULL,NULL,0,'wansleuth','76eccb20-4f14-4117-99d2-99d727e03bd1',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798281122000,1798281122000,'1','',NULL,NULL,1,'turn',NULL,NULL,NULL,1798281122000,NULL,3,'Y2lzY29zcGFyazovL3VzL01FU1NBR0UvMjg4NjA0M2EtNjA3Mi00NTc2LTkwMmMtODFiMDkxNTdmOWUy',NULL,NULL,'intake-7bc914ea9b2f999b','py_pickle',NULL,0,0,1798281122000,'null',NULL,NULL,0,'wansleuth','aa54f36b-2f89-4a7e-98ba-e4ad3fc9d69c',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('watch-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b','PENDING','watch',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798281122000,1798281122000,'1','',NULL,NULL,1,'watch',NULL,NULL,NULL,1798281122000,NULL,4,'6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b',NULL,'463a9021-bac5-4e27-b804-53a6c787e343','turn-6904e826619dab2f-7bc914ea9b2f999b-d876c66bad34ef8c-7bc914ea9b2f999b','py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'wansleuth','f0addf50-687d-4d96-8e2b-91ed8a8cfa32',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('intake-2de2ab34a624c7ae','PENDING','intake',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798281125000,1798281125000,'1','',NULL,NULL,1,'intake',NULL,NULL,NULL,1798281125000,NULL,5,'Y2lzY29zcGFyazovL3VzL1JPT00vYzVjZDFhOTQtNWZiMi01ZGE2LWJlNWMtYTRkZWZmMDcyZjFl',NULL,'ffbebdee-edd0-46a0-8742-a3f62528b1af',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'wansleuth','be9bfa19-f568-4208-be40-210184633d4b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('alarm-7993a2ea82368608','PENDING','alarm',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798281125000,1798281125000,'1','',NULL,NULL,1,'alarm',NULL,NULL,NULL,1798281125000,NULL,6,'alarms',NULL,'18dcf948-beb9-461e-9740-0346dcd28d91',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'wansleuth','30d61479-cee5-4c05-b480-01158ff83866',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('alarm-6803404783551f26','ENQUEUED','alarm',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798281125000,1798281125000,'1','',NULL,NULL,0,'alarm',NULL,NULL,NULL,NULL,NULL,7,'alarms',NULL,NULL,NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'wansleuth','36ae0043-61de-4ebf-a513-808e547aeb70',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
