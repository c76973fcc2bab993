import type { MigrationInterface } from 'typeorm';
import { Log } from './0001-log.js';
import { Projections } from './0002-projections.js';
import { Cluster } from './0003-cluster.js';
import { Access } from './0004-access.js';
import { Erasure } from './0005-erasure.js';
import { Quarantine } from './0006-quarantine.js';
import { Plans } from './0007-plans.js';
import { Controller } from './0008-controller.js';
import { Lifecycle } from './0009-lifecycle.js';
import { Links } from './0010-links.js';
import { Scratchpads } from './0011-scratchpads.js';
import { Browsing } from './0012-browsing.js';

/** A migration that has been released is never edited: change tables by adding one. */
export const MIGRATIONS: (new () => MigrationInterface)[] = [
  Log,
  Projections,
  Cluster,
  Access,
  Erasure,
  Quarantine,
  Plans,
  Controller,
  Lifecycle,
  Links,
  Scratchpads,
  Browsing,
];
