import type { MigrationInterface } from 'typeorm';
import { Log } from './0001-log.js';
import { Projections } from './0002-projections.js';
import { Cluster } from './0003-cluster.js';

/** A migration that has been released is never edited: change tables by adding one. */
export const MIGRATIONS: (new () => MigrationInterface)[] = [Log, Projections, Cluster];
