BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('3e5b84b8-55d4-4893-b924-90fc903943a9','1',1798199241000,1798199241000,'wansleuth');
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
INSERT INTO "operation_outputs" VALUES('intake-762d492c376b911f',1,'admit','gASVegEAAAAAAAB9lIwDam9ilH2UKIwCaWSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdlpqSTNOMk5tTldNdFl6Wm1NQzAwWkRVekxXRXhObU10WldFeVlUaGpNbVJsT1RGbJSMB2FkZHJlc3OUfZQojARyb29tlIxMWTJselkyOXpjR0Z5YXpvdkwzVnpMMUpQVDAwdll6VmpaREZoT1RRdE5XWmlNaTAxWkdFMkxXSmxOV010WVRSa1pXWm1NRGN5WmpGbJSMBnBhcmVudJRoBHWMBWVtYWlslIwSb25jYWxsQGV4YW1wbGUuY29tlIwCYXSUR0Hay5XyXWB0jAR0ZXh0lIxwSSBjYW4ndCBTU0ggdG8gdGhlIERDIHNlcnZlci4gVHJhY2Ugc2l0ZSAxMCwgVlBOIDEwLCBmcm9tIDE3Mi4xNi4xMC4wLzI0IHRvIDE3Mi4xNi4xMDAuMC8yNC4gVHJhZmZpYyBpcyBydW5uaW5nLpR1cy4=',NULL,NULL,1798199242201,1798199242215,'py_pickle','wansleuth',1798199242000);
INSERT INTO "operation_outputs" VALUES('intake-762d492c376b911f',2,'turn',NULL,NULL,'turn-6904e826619dab2f-762d492c376b911f-d876c66bad34ef8c-762d492c376b911f',1798199242221,1798199242228,NULL,'wansleuth',1798199242000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-762d492c376b911f-d876c66bad34ef8c-762d492c376b911f',1,'think','gASVrgUAAAAAAAB9lIwHcG9zdGluZ5R9lCiMBXJlcGx5lH2UKIwIaGVhZGxpbmWUjGZNdW5pY2hfREMxMDAtMSBkcm9wcyB0aGlzIHRyYWZmaWM6IEFDTCBBQ0xfRHJvcF8xNzJfMTZfMTBfMCwgc2VxdWVuY2UgMSwgb3V0Ym91bmQgb24gR2lnYWJpdEV0aGVybmV0Mi6UjAVsaW5lc5RdlCh9lCiMBWxhYmVslIwEUGF0aJSMBHRleHSUjGYxNzIuMTYuMTAuMTEg4oaSIExpc2Jvbl8xMC0xIOKGkiBtcGxzIOKGkiBNdW5pY2hfREMxMDAtMSDinJYgKDMgb2YgMyBmbG93czsgdGhlIHNlcnZlciBuZXZlciBzYXcgdGhlbSmUdX2UKGgKjAhFdmlkZW5jZZRoDIyDU0RXQU4gQUNMIE9VVCDihpIgRFJPUF9SRVBPUlQsIFNkd2FuQWNsRHJvcCAodHJhY2UgNzA0LCBmbG93IDEpLiBTZXF1ZW5jZSAxIGRyb3BzIDE3Mi4xNi4xMC4wLzI0IOKGkiAxNzIuMTYuMTAwLjAvMjQgb24gZXZlcnkgcG9ydC6UdX2UKGgKjAdDb25maXJtlGgMjCZzaG93IHNkd2FuIHBvbGljeSBhY2Nlc3MtbGlzdC1jb3VudGVyc5SMBGNvZGWUiHV9lChoCowDRml4lGgMjGFJZiB0aGUgYmxvY2sgaXMgbm90IGludGVuZGVkLCBhY2NlcHQgdGhpcyB0cmFmZmljIGFoZWFkIG9mIHNlcXVlbmNlIDEuIEtlZXAgdGhlIG5ldyBtYXRjaCBuYXJyb3culHV9lChoCowHUnVuYm9va5RoDIwcYWNsX2Ryb3AubWQg4oC6IFNkd2FuQWNsRHJvcJR1ZYwEdG9uZZSMBWZhdWx0lIwGZm9vdGVylIx5VHJhY2UgNzA0IMK3IHNpdGUgMTAsIFZQTiAxMCwgZnJvbSAxNzIuMTYuMTAuMC8yNCwgdG8gMTcyLjE2LjEwMC4wLzI0LCBUQ1AsIHBvcnQgMjIgwrcgYW5zd2VyZWQgYnkgcnVsZXMsIHdpdGhvdXQgYSBtb2RlbJSMB2J1dHRvbnOUXZQofZQojAV0aXRsZZSMB0RldGFpbHOUjAZhY3Rpb26UjAdkZXRhaWxzlIwFdG9rZW6UjAM3MDSUdX2UKGgijAtUcmFjZSBhZ2FpbpRoJIwHcmVjaGVja5RoJmgndWV1jAdwaWN0dXJllH2UKGgijCUxNzIuMTYuMTAuMTEg4oaSIDE3Mi4xNi4xMDAuMTEgVENQLzIylIwIc3VidGl0bGWUjBx0cmFjZSA3MDQsIGZsb3cgMSDCtyBzaXRlIDEwlGgbaByMCHVwc3RyZWFtlH2UKGgijBBDbGllbnQgdG8gc2VydmVylIwFc3RvcHOUXZQofZQojARuYW1llIwMMTcyLjE2LjEwLjExlIwEa2luZJSMBGhvc3SUdX2UKGg2jAtMaXNib25fMTAtMZRoOIwGcm91dGVylHV9lChoNowOTXVuaWNoX0RDMTAwLTGUaDhoPIwHZmFpbHVyZZSMJEFDTCBBQ0xfRHJvcF8xNzJfMTZfMTBfMCwgc2VxdWVuY2UgMZR1fZQoaDaMDTE3Mi4xNi4xMDAuMTGUaDhoOXVljAVsaW5rc5RdlCh9lIwFY29sb3KUjBBHaWdhYml0RXRoZXJuZXQylHN9lChoRowEbXBsc5SMB2ZpZ3VyZXOUjAcwJSBsb3NzlHV9lChoRowQR2lnYWJpdEV0aGVybmV0MpSMB2Nyb3NzZWSUiXVldYwKZG93bnN0cmVhbZR9lChoIowQU2VydmVyIHRvIGNsaWVudJRoM12UaENdlIwGcmVtYXJrlIwlTm8gcGFja2V0IHdhcyBzZWVuIGluIHRoaXMgZGlyZWN0aW9uLpR1dXVzLg==',NULL,NULL,1798199242254,1798199242745,'py_pickle','wansleuth',1798199242000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-762d492c376b911f-d876c66bad34ef8c-762d492c376b911f',2,'post','gASVVAAAAAAAAACMUFkybHpZMjl6Y0dGeWF6b3ZMM1Z6TDAxRlUxTkJSMFV2WW1VeU56QTJOVE10TldOa015MDBZbUZsTFRsa05qTXRPVEZsT1RFM09UazFNVGRslC4=',NULL,NULL,1798199242749,1798199242766,'py_pickle','wansleuth',1798199242000);
INSERT INTO "operation_outputs" VALUES('intake-9b713863d297d9bc',1,'admit','gASVLQEAAAAAAAB9lIwDam9ilH2UKIwCaWSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdk9EZGlNell4TURBdE0yWTRNQzAwTjJaaUxXSXdZV0V0TWpNd1pHRmhaVEE0T0RKbJSMB2FkZHJlc3OUfZQojARyb29tlIxMWTJselkyOXpjR0Z5YXpvdkwzVnpMMUpQVDAwdll6VmpaREZoT1RRdE5XWmlNaTAxWkdFMkxXSmxOV010WVRSa1pXWm1NRGN5WmpGbJSMBnBhcmVudJRoBHWMBWVtYWlslIwSb25jYWxsQGV4YW1wbGUuY29tlIwCYXSUR0Hay5Xysh8LjAR0ZXh0lIwjdHJhY2Ugc2l0ZSAxMCB2cG4gMTAgZm9yIDMwIG1pbnV0ZXOUdXMu',NULL,NULL,1798199242827,1798199242834,'py_pickle','wansleuth',1798199242000);
INSERT INTO "operation_outputs" VALUES('intake-9b713863d297d9bc',2,'turn',NULL,NULL,'turn-6904e826619dab2f-9b713863d297d9bc-d876c66bad34ef8c-9b713863d297d9bc',1798199242841,1798199242843,NULL,'wansleuth',1798199242000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-9b713863d297d9bc-d876c66bad34ef8c-9b713863d297d9bc',1,'think','gASVSQEAAAAAAAB9lIwHcG9zdGluZ5R9lIwFcmVwbHmUfZQojAhoZWFkbGluZZSMSFRoaXMgbmVlZHMgYXBwcm92YWw6IGEgdHJhY2Ugb2YgMzAgbWludXRlcyBhdCBzaXRlIDEwLCBWUE4gMTAuIEdvIGFoZWFkP5SMBWxpbmVzlF2UfZQojAVsYWJlbJSMAJSMBHRleHSUjEBQcmVzcyBhIGJ1dHRvbiwgb3IgdHlwZSAieWVzIiBvciAibm8iLCB3aXRoaW4gMTAwMDAwMDAwIG1pbnV0ZXMulHVhjAdidXR0b25zlF2UKH2UKIwFdGl0bGWUjA1ZZXMsIGdvIGFoZWFklIwGYWN0aW9ulIwHYXBwcm92ZZSMBXRva2VulIwQOTRiNWU0OGRiOTgzNTZlMZR1fZQoaBGMAk5vlGgTjAZyZWZ1c2WUaBVoFnVldXNzLg==',NULL,NULL,1798199242875,1798199242927,'py_pickle','wansleuth',1798199242000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-9b713863d297d9bc-d876c66bad34ef8c-9b713863d297d9bc',2,'post','gASVVAAAAAAAAACMUFkybHpZMjl6Y0dGeWF6b3ZMM1Z6TDAxRlUxTkJSMFV2WW1NMk5UZG1NVEF0Tm1ReU9DMDBNRFV6TFdFeE16Z3RZMlUzTVdJNFptWTVZV0UzlC4=',NULL,NULL,1798199242932,1798199242946,'py_pickle','wansleuth',1798199242000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-9b713863d297d9bc-d876c66bad34ef8c-9b713863d297d9bc',3,'close_progress','gAROLg==',NULL,NULL,1798199242955,1798199242960,'py_pickle','wansleuth',1798199242000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-762d492c376b911f-d876c66bad34ef8c-762d492c376b911f',3,'post_picture','gAROLg==',NULL,NULL,1798199242768,1798199243020,'py_pickle','wansleuth',1798199243000);
INSERT INTO "operation_outputs" VALUES('turn-6904e826619dab2f-762d492c376b911f-d876c66bad34ef8c-762d492c376b911f',4,'close_progress','gAROLg==',NULL,NULL,1798199243023,1798199243031,'py_pickle','wansleuth',1798199243000);
INSERT INTO "operation_outputs" VALUES('intake-c2fd93ca9663532f',1,'admit','gASVJgEAAAAAAAB9lIwDam9ilH2UKIwCaWSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdlkyTmhOMkkyWVRJdFlqVXpOeTAwTjJFM0xUaGlPR0V0WVdNMVpEWTRZV1F4T1dRNJSMB2FkZHJlc3OUfZQojARyb29tlIxMWTJselkyOXpjR0Z5YXpvdkwzVnpMMUpQVDAwdll6VmpaREZoT1RRdE5XWmlNaTAxWkdFMkxXSmxOV010WVRSa1pXWm1NRGN5WmpGbJSMBnBhcmVudJRoBHWMBWVtYWlslIwSb25jYWxsQGV4YW1wbGUuY29tlIwCYXSUR0Hay5XzHWlRjAR0ZXh0lIwcdHJhY2Ugc2l0ZSAxMCB2cG4gMTAgcG9ydCAyMpR1cy4=',NULL,NULL,1798199244522,1798199244541,'py_pickle','wansleuth',1798199244000);
INSERT INTO "operation_outputs" VALUES('intake-c2fd93ca9663532f',2,'turn',NULL,NULL,'turn-6904e826619dab2f-c2fd93ca9663532f-d876c66bad34ef8c-c2fd93ca9663532f',1798199244546,1798199244551,NULL,'wansleuth',1798199244000);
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
INSERT INTO "queues" VALUES('3405450CF2BB8E06E68525A9955EBAEF','watch',NULL,2000,NULL,NULL,1,1,0.5,1798199241000,1798199241195,'wansleuth',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('AC5ACA1C8F7FB56551A7061EE465969A','turn',NULL,2000,NULL,NULL,1,1,0.5,1798199241000,1798199241246,'wansleuth',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('24EB73ACCBB70D9F861EFCF4F99CD18F','intake',NULL,2000,NULL,NULL,1,1,0.5,1798199241000,1798199241264,'wansleuth',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('480DBB7DF5F363D99EB85A8773738411','alarm',NULL,2000,NULL,NULL,1,1,0.5,1798199241000,1798199241276,'wansleuth',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('A4E34C5EED04DF77E51F4D72B6FD99BF','alarm_check',NULL,2000,NULL,NULL,1,1,0.5,1798199241000,1798199241293,'wansleuth',1,NULL,NULL,NULL);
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
INSERT INTO "workflow_input" VALUES('intake-762d492c376b911f','gASVVwEAAAAAAAB9lCiMBGFyZ3OUfZQojAVldmVudJR9lCiMBGtpbmSUjAdtZXNzYWdllIwCaWSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdlpqSTNOMk5tTldNdFl6Wm1NQzAwWkRVekxXRXhObU10WldFeVlUaGpNbVJsT1RGbJSMB3Jvb21faWSUjExZMmx6WTI5emNHRnlhem92TDNWekwxSlBUMDB2WXpWalpERmhPVFF0TldaaU1pMDFaR0UyTFdKbE5XTXRZVFJrWldabU1EY3laakZslIwJcGVyc29uX2lklIxPWTJselkyOXpjR0Z5YXpvdkwzVnpMMUJGVDFCTVJTOW1NR0ptWlROall5MWtNMlU0TFRVeVpEY3RZbVJpTmkweVlUQmlZamcwTmpNM01qWZR1jAJhdJRHQdrLlfJdYHR1hZSMBmt3YXJnc5R9lHUu',1798199241000);
INSERT INTO "workflow_input" VALUES('turn-6904e826619dab2f-762d492c376b911f-d876c66bad34ef8c-762d492c376b911f','gASViQEAAAAAAAB9lCiMBGFyZ3OUfZQojAJpZJSMUFkybHpZMjl6Y0dGeWF6b3ZMM1Z6TDAxRlUxTkJSMFV2WmpJM04yTm1OV010WXpabU1DMDBaRFV6TFdFeE5tTXRaV0V5WVRoak1tUmxPVEZslIwHYWRkcmVzc5R9lCiMBHJvb22UjExZMmx6WTI5emNHRnlhem92TDNWekwxSlBUMDB2WXpWalpERmhPVFF0TldaaU1pMDFaR0UyTFdKbE5XTXRZVFJrWldabU1EY3laakZslIwGcGFyZW50lGgEdYwFZW1haWyUjBJvbmNhbGxAZXhhbXBsZS5jb22UjAJhdJRHQdrLlfJdYHSMBHRleHSUjHBJIGNhbid0IFNTSCB0byB0aGUgREMgc2VydmVyLiBUcmFjZSBzaXRlIDEwLCBWUE4gMTAsIGZyb20gMTcyLjE2LjEwLjAvMjQgdG8gMTcyLjE2LjEwMC4wLzI0LiBUcmFmZmljIGlzIHJ1bm5pbmculHWFlIwGa3dhcmdzlH2UdS4=',1798199242000);
INSERT INTO "workflow_input" VALUES('intake-9b713863d297d9bc','gASVVwEAAAAAAAB9lCiMBGFyZ3OUfZQojAVldmVudJR9lCiMBGtpbmSUjAdtZXNzYWdllIwCaWSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdk9EZGlNell4TURBdE0yWTRNQzAwTjJaaUxXSXdZV0V0TWpNd1pHRmhaVEE0T0RKbJSMB3Jvb21faWSUjExZMmx6WTI5emNHRnlhem92TDNWekwxSlBUMDB2WXpWalpERmhPVFF0TldaaU1pMDFaR0UyTFdKbE5XTXRZVFJrWldabU1EY3laakZslIwJcGVyc29uX2lklIxPWTJselkyOXpjR0Z5YXpvdkwzVnpMMUJGVDFCTVJTOW1NR0ptWlROall5MWtNMlU0TFRVeVpEY3RZbVJpTmkweVlUQmlZamcwTmpNM01qWZR1jAJhdJRHQdrLlfKyHwt1hZSMBmt3YXJnc5R9lHUu',1798199242000);
INSERT INTO "workflow_input" VALUES('turn-6904e826619dab2f-9b713863d297d9bc-d876c66bad34ef8c-9b713863d297d9bc','gASVPAEAAAAAAAB9lCiMBGFyZ3OUfZQojAJpZJSMUFkybHpZMjl6Y0dGeWF6b3ZMM1Z6TDAxRlUxTkJSMFV2T0RkaU16WXhNREF0TTJZNE1DMDBOMlppTFdJd1lXRXRNak13WkdGaFpUQTRPREpslIwHYWRkcmVzc5R9lCiMBHJvb22UjExZMmx6WTI5emNHRnlhem92TDNWekwxSlBUMDB2WXpWalpERmhPVFF0TldaaU1pMDFaR0UyTFdKbE5XTXRZVFJrWldabU1EY3laakZslIwGcGFyZW50lGgEdYwFZW1haWyUjBJvbmNhbGxAZXhhbXBsZS5jb22UjAJhdJRHQdrLlfKyHwuMBHRleHSUjCN0cmFjZSBzaXRlIDEwIHZwbiAxMCBmb3IgMzAgbWludXRlc5R1hZSMBmt3YXJnc5R9lHUu',1798199242000);
INSERT INTO "workflow_input" VALUES('intake-c2fd93ca9663532f','gASVVwEAAAAAAAB9lCiMBGFyZ3OUfZQojAVldmVudJR9lCiMBGtpbmSUjAdtZXNzYWdllIwCaWSUjFBZMmx6WTI5emNHRnlhem92TDNWekwwMUZVMU5CUjBVdlkyTmhOMkkyWVRJdFlqVXpOeTAwTjJFM0xUaGlPR0V0WVdNMVpEWTRZV1F4T1dRNJSMB3Jvb21faWSUjExZMmx6WTI5emNHRnlhem92TDNWekwxSlBUMDB2WXpWalpERmhPVFF0TldaaU1pMDFaR0UyTFdKbE5XTXRZVFJrWldabU1EY3laakZslIwJcGVyc29uX2lklIxPWTJselkyOXpjR0Z5YXpvdkwzVnpMMUJGVDFCTVJTOW1NR0ptWlROall5MWtNMlU0TFRVeVpEY3RZbVJpTmkweVlUQmlZamcwTmpNM01qWZR1jAJhdJRHQdrLlfMdaVF1hZSMBmt3YXJnc5R9lHUu',1798199244000);
INSERT INTO "workflow_input" VALUES('turn-6904e826619dab2f-c2fd93ca9663532f-d876c66bad34ef8c-c2fd93ca9663532f','gASVNQEAAAAAAAB9lCiMBGFyZ3OUfZQojAJpZJSMUFkybHpZMjl6Y0dGeWF6b3ZMM1Z6TDAxRlUxTkJSMFV2WTJOaE4ySTJZVEl0WWpVek55MDBOMkUzTFRoaU9HRXRZV00xWkRZNFlXUXhPV1E0lIwHYWRkcmVzc5R9lCiMBHJvb22UjExZMmx6WTI5emNHRnlhem92TDNWekwxSlBUMDB2WXpWalpERmhPVFF0TldaaU1pMDFaR0UyTFdKbE5XTXRZVFJrWldabU1EY3laakZslIwGcGFyZW50lGgEdYwFZW1haWyUjBJvbmNhbGxAZXhhbXBsZS5jb22UjAJhdJRHQdrLlfMdaVGMBHRleHSUjBx0cmFjZSBzaXRlIDEwIHZwbiAxMCBwb3J0IDIylHWFlIwGa3dhcmdzlH2UdS4=',1798199244000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('intake-762d492c376b911f','gAROLg==',NULL,1798199242000);
INSERT INTO "workflow_output" VALUES('intake-9b713863d297d9bc','gAROLg==',NULL,1798199242000);
INSERT INTO "workflow_output" VALUES('turn-6904e826619dab2f-9b713863d297d9bc-d876c66bad34ef8c-9b713863d297d9bc','gAROLg==',NULL,1798199242000);
INSERT INTO "workflow_output" VALUES('turn-6904e826619dab2f-762d492c376b911f-d876c66bad34ef8c-762d492c376b911f','gAROLg==',NULL,1798199243000);
INSERT INTO "workflow_output" VALUES('intake-c2fd93ca9663532f','gAROLg==',NULL,1798199244000);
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
INSERT INTO "workflow_status" VALUES('intake-762d492c376b911f','SUCCESS','intake',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798199241000,1798199242000,'1','',NULL,NULL,1,'intake',NULL,NULL,NULL,1798199242000,NULL,1,'Y2lzY29zcGFyazovL3VzL1JPT00vYzVjZDFhOTQtNWZiMi01ZGE2LWJlNWMtYTRkZWZmMDcyZjFl',NULL,NULL,NULL,'py_pickle',NULL,0,0,1798199242000,'null',NULL,NULL,0,'wansleuth','ba2032af-c10a-47fe-96dd-79d6c2bc5ee9',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('turn-6904e826619dab2f-762d492c376b911f-d876c66bad34ef8c-762d492c376b911f','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798199242000,1798199243000,'1','',NULL,NULL,1,'turn',NULL,NULL,NULL,1798199242000,NULL,2,'Y2lzY29zcGFyazovL3VzL01FU1NBR0UvZjI3N2NmNWMtYzZmMC00ZDUzLWExNmMtZWEyYThjMmRlOTFl',NULL,NULL,'intake-762d492c376b911f','py_pickle',NULL,0,0,1798199243000,'null',NULL,NULL,0,'wansleuth','f48bc4b4-fda1-4f50-9a26-8c667795e979',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('intake-9b713863d297d9bc','SUCCESS','intake',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798199242000,1798199242000,'1','',NULL,NULL,1,'intake',NULL,NULL,NULL,1798199242000,NULL,3,'Y2lzY29zcGFyazovL3VzL1JPT00vYzVjZDFhOTQtNWZiMi01ZGE2LWJlNWMtYTRkZWZmMDcyZjFl',NULL,NULL,NULL,'py_pickle',NULL,0,0,1798199242000,'null',NULL,NULL,0,'wansleuth','352dd1df-f968-4a5b-9089-c8631430d335',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('turn-6904e826619dab2f-9b713863d297d9bc-d876c66bad34ef8c-9b713863d297d9bc','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798199242000,1798199242000,'1','',NULL,NULL,1,'turn',NULL,NULL,NULL,1798199242000,NULL,4,'Y2lzY29zcGFyazovL3VzL01FU1NBR0UvODdiMzYxMDAtM2Y4MC00N2ZiLWIwYWEtMjMwZGFhZTA4ODJl',NULL,NULL,'intake-9b713863d297d9bc','py_pickle',NULL,0,0,1798199242000,'null',NULL,NULL,0,'wansleuth','27883650-7623-41dd-96ae-b3399d709235',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('intake-c2fd93ca9663532f','SUCCESS','intake',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798199244000,1798199244000,'1','',NULL,NULL,1,'intake',NULL,NULL,NULL,1798199244000,NULL,5,'Y2lzY29zcGFyazovL3VzL1JPT00vYzVjZDFhOTQtNWZiMi01ZGE2LWJlNWMtYTRkZWZmMDcyZjFl',NULL,NULL,NULL,'py_pickle',NULL,0,0,1798199244000,'null',NULL,NULL,0,'wansleuth','2e8fa761-6614-488e-8236-e31f93718dea',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('turn-6904e826619dab2f-c2fd93ca9663532f-d876c66bad34ef8c-c2fd93ca9663532f','PENDING','turn',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798199244000,1798199244000,'1','',NULL,NULL,1,'turn',NULL,NULL,NULL,1798199244000,NULL,6,'Y2lzY29zcGFyazovL3VzL01FU1NBR0UvY2NhN2I2YTItYjUzNy00N2E3LThiOGEtYWM1ZDY4YWQxOWQ4',NULL,'4234dc9b-faa4-4939-9029-e79742bcad18','intake-c2fd93ca9663532f','py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'wansleuth','b80a5f34-0ade-4356-80fe-43b336a5c2be',NULL,NULL,NULL,NULL,NULL);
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
