import { InvalidArgumentError } from 'commander';
import type { ThinkingLevel } from '#contracts';
import type { Tolerance } from '#eval';
import { toCount, toNumber, toWhole } from '../options.js';

export type Assignments = Readonly<Record<string, string>>;

export interface Options {
  readonly json?: boolean;
  readonly misses?: boolean;
  readonly k?: number[];
  readonly level?: ThinkingLevel;
  readonly limit?: number;
  readonly maxTokens?: number;
  readonly minScore?: number;
  readonly set?: Assignments;
  readonly url?: string;
  readonly namespace?: string;
  readonly keep?: boolean;
  readonly profile?: string;
  readonly existing?: boolean;
  readonly sampleProfiles?: number;
  readonly sampleQuestions?: number;
  readonly only?: string[];
  readonly kind?: string[];
  readonly seed?: number;
  readonly answers?: boolean;
  readonly answerModel?: string;
  readonly judgeModel?: string;
  readonly runs?: number;
  readonly against?: Assignments;
  readonly saveBaseline?: string;
  readonly baseline?: string;
  readonly tolerance?: Tolerance;
  readonly minRecall?: number;
}

export function toSeed(text: string): number {
  return toWhole(text, 0);
}

export function toDepths(text: string): number[] {
  return text.split(',').map(toCount);
}

export function toFraction(text: string): number {
  const number = toNumber(text);
  if (number < 0 || number > 1) throw new InvalidArgumentError('It must be from 0 to 1.');
  return number;
}

export function toTolerance(text: string): Tolerance {
  if (/^\d+$/.test(text)) return { facts: Number(text) };
  const percent = /^\d+(\.\d+)?%$/.test(text) ? parseFloat(text) : Infinity;
  if (percent <= 100) return { share: percent / 100 };
  throw new InvalidArgumentError('Give a number of facts, such as 3, or a share, such as 2%.');
}

export function assignments(pair: string, earlier: Assignments | undefined): Assignments {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined || value === undefined)
    throw new InvalidArgumentError('Write it as NAME=value.');
  if (earlier && Object.hasOwn(earlier, name))
    throw new InvalidArgumentError(`${name} is given twice.`);
  return { ...earlier, [name]: value };
}
