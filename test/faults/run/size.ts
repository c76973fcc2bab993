import { z } from 'zod';

const count = z.coerce.number().int().positive();

const { FAULTS_MESSAGES, FAULTS_PROFILES, FAULTS_ROUNDS, FAULTS_SEED } = z
  .object({
    FAULTS_MESSAGES: count.default(800),
    FAULTS_PROFILES: count.default(16),
    FAULTS_ROUNDS: count.optional(),
    FAULTS_SEED: z.string().default('1'),
  })
  .parse(process.env);

export const SIZE = {
  messages: FAULTS_MESSAGES,
  profiles: FAULTS_PROFILES,
  /** Each round has every fault once. */
  rounds: FAULTS_ROUNDS ?? Math.ceil(FAULTS_MESSAGES / 4000),
  seed: FAULTS_SEED,
};
export type Size = typeof SIZE;
