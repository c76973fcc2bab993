import type { ReactNode } from 'react';
import { counted, number } from '../parts/format.js';
import { Icon } from '../parts/icon.js';
import type { Report } from './follow.js';
import type { Upload } from './upload.js';

const STATES = {
  done: 'Done',
  working: 'Working',
  waiting: 'Waiting',
  stopped: 'Stopped',
} as const;

const STAGES = [
  ['extractor', 'Extract', 'message'],
  ['verifier', 'Verify', 'candidate'],
  ['classifier', 'Classify', 'candidate'],
  ['embedder', 'Index', 'text'],
] as const;

export function Stages({
  reports,
  upload,
}: {
  reports: readonly Report[];
  upload: Upload;
}): ReactNode {
  const sum = (countOf: (report: Report) => number): number =>
    reports.reduce((total, report) => total + countOf(report), 0);
  const some = (count: number, what: string): string[] =>
    count > 0 ? [`${number(count)} ${what}`] : [];
  const made = (name: keyof Report['memories'], what: string = name): string[] =>
    some(
      sum(({ memories }) => memories[name]),
      what,
    );
  const outcomes = {
    extractor: [],
    verifier: made('rejected'),
    classifier: [
      ...made('created', 'new'),
      ...made('reinforced'),
      ...made('superseded'),
      ...made('quarantined'),
    ],
    embedder: [],
  };
  const stored = [
    counted(
      sum(({ messages }) => messages.accepted),
      'message',
    ),
    ...some(sum(({ messages }) => messages.duplicates) - upload.resent, 'already known'),
    ...some(sum(({ messages }) => messages.skipped) + upload.unsent, 'skipped'),
  ];
  const owed = STAGES.map(([stage]) => ({
    waiting: sum(({ stages }) => stages[stage].waiting),
    stopped: sum(({ stages }) => stages[stage].stopped),
  }));
  return (
    <ol className="stages" aria-label="Stages">
      <Stage name="Store" state="done" lines={stored} />
      {STAGES.map(([stage, name, unit], index) => {
        const { waiting = 0, stopped = 0 } = owed[index] ?? {};
        const isBehind = owed
          .slice(0, index)
          .some((earlier) => earlier.waiting + earlier.stopped > 0);
        const state =
          waiting > 0 ? 'working' : stopped > 0 ? 'stopped' : isBehind ? 'waiting' : 'done';
        const lines = [
          ...(waiting > 0 ? [`${counted(waiting, unit)} to go`] : []),
          ...(stopped > 0 ? [`${counted(stopped, unit)} left`] : []),
          ...outcomes[stage],
        ];
        return <Stage key={stage} name={name} state={state} lines={lines} />;
      })}
    </ol>
  );
}

function Stage({
  name,
  state,
  lines,
}: {
  name: string;
  state: keyof typeof STATES;
  lines: string[];
}): ReactNode {
  return (
    <li className={state}>
      <span className="dot" role="img" aria-label={STATES[state]}>
        {(state === 'done' || state === 'stopped') && <Icon name={state} />}
      </span>
      <div>
        <b>{name}</b>
        {(lines.length > 0 ? lines : [STATES[state]]).map((line) => (
          <p key={line} className="quiet">
            {line}
          </p>
        ))}
      </div>
    </li>
  );
}
