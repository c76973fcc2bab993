import type { ReactNode } from 'react';
import type { Ruling } from '#contracts';
import { clipped } from './format.js';

const OUTCOMES = {
  pass: ['good', 'Passed'],
  correct: ['warn', 'Corrected'],
  drop: ['bad', 'Rejected'],
} as const;

export function Verdict({ ruling }: { ruling: Ruling }): ReactNode {
  const { outcome, check, reason, content, corrected, proposedBy, verifiedBy } = ruling;
  const [tone, name] = OUTCOMES[outcome];
  return (
    <div className="verdict">
      <span className={`badge ${tone}`}>{name}</span>
      <div>
        {check && (
          <p>
            It failed the <b>{check}</b> check{reason === null ? '.' : `: ${clipped(reason)}`}
          </p>
        )}
        {corrected !== null && content !== null && corrected !== content && (
          <p>
            <del>{clipped(content)}</del> became <ins>{clipped(corrected)}</ins>
          </p>
        )}
        <p className="quiet">
          Proposed by {proposedBy.model}, verified by {verifiedBy.model}
        </p>
      </div>
    </div>
  );
}
