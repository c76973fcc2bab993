import { type ReactNode, useState } from 'react';
import { type Usage as ModelUse, type UsageDay, UsageReport } from '#contracts';
import { useRead } from '../api/queries.js';
import { stored } from '../api/stored.js';
import { Choice, Field, oneOf } from '../parts/fields.js';
import { clipped } from '../parts/format.js';
import { Section } from '../parts/heading.js';
import { Loaded } from '../parts/states.js';
import { useAccess } from '../shell/access.js';
import { useParameters, usePlace } from '../shell/place.js';
import { Chart, type Series } from './chart.js';

const SPANS = ['7', '30', '90'] as const;
const PRICES = {
  input: stored('localStorage', 'inputPrice'),
  output: stored('localStorage', 'outputPrice'),
} as const;

export function Usage(): ReactNode {
  const place = usePlace();
  const { mayOversee, mayRead } = useAccess();
  const [parameters, change] = useParameters();
  const scopes = [
    ...(place.profile !== '' && mayRead ? (['profile'] as const) : []),
    ...(mayOversee ? (['namespace'] as const) : []),
  ];
  const scope = scopes.find((each) => each === parameters.get('of')) ?? scopes[0];
  const days = oneOf(SPANS, parameters.get('days') ?? '30');
  const path = `${scope === 'profile' ? place.route : place.namespaceRoute}/usage?days=${days}`;
  const query = useRead(path, UsageReport, { enabled: scope !== undefined, keepsLast: true });
  if (scope === undefined)
    return (
      mayRead && (
        <Section title="Use and cost">
          <p className="card quiet">Open a profile to see its use.</p>
        </Section>
      )
    );
  const tools = (
    <>
      <Choice
        label="Whose use"
        value={scope}
        options={scopes}
        nameOf={(each) =>
          each === 'profile' ? clipped(place.profile, 16) : `All of ${clipped(place.namespace, 16)}`
        }
        onChange={(of) => {
          change({ of });
        }}
      />
      <Choice
        label="Period"
        value={days}
        options={SPANS}
        nameOf={(span) => `${span} days`}
        onChange={(span) => {
          change({ days: span });
        }}
      />
    </>
  );
  return (
    <Section title="Use and cost" tools={tools}>
      <Loaded query={query}>{(report) => <Charts days={report.days} />}</Loaded>
    </Section>
  );
}

function Charts({ days }: { days: readonly UsageDay[] }): ReactNode {
  const [prices, setPrices] = useState({
    input: PRICES.input.get() ?? '',
    output: PRICES.output.get() ?? '',
  });
  const priceOf = (kind: keyof typeof PRICES): number =>
    Math.max(0, Number(prices[kind]) || 0) / 1e6;
  const byPurpose = (measure: (use: ModelUse) => number): Series[] => [
    { name: 'Writing', valueOf: ({ writing }) => measure(writing) },
    { name: 'Recalling', valueOf: ({ recalling }) => measure(recalling) },
  ];
  const isFree = days.every(({ writing, recalling }) => writing.calls + recalling.calls === 0);
  return (
    <>
      <div className="halves">
        <Chart
          title="Messages"
          days={days}
          empty="None came in."
          series={[{ name: 'Stored', valueOf: (day) => day.messages }]}
        />
        <Chart
          title="Memories"
          days={days}
          empty="None was made."
          series={[
            { name: 'Made', valueOf: (day) => day.memories },
            { name: 'Rejected', valueOf: (day) => day.rejected },
          ]}
        />
        <Chart
          title="Recalls"
          days={days}
          empty="Nothing was recalled."
          series={[{ name: 'Served', valueOf: (day) => day.recalls }]}
        />
        <Chart
          title="Tokens recalled"
          days={days}
          empty="Nothing was recalled."
          series={[{ name: 'Served', valueOf: (day) => day.recalledTokens }]}
        />
        <Chart
          title="Model tokens"
          days={days}
          empty="No language model was called."
          series={byPurpose((use) => use.inputTokens + use.outputTokens)}
        />
        <Chart
          title="Cost"
          days={days}
          isMoney
          empty={isFree ? 'No language model was called.' : 'Enter your model’s prices below.'}
          series={byPurpose(
            (use) => use.inputTokens * priceOf('input') + use.outputTokens * priceOf('output'),
          )}
        />
      </div>
      {!isFree && (
        <div className="row fields end">
          {(['input', 'output'] as const).map((kind) => (
            <Field key={kind} label={`Price of a million ${kind} tokens`}>
              <input
                type="number"
                min="0"
                step="any"
                value={prices[kind]}
                onChange={({ target: { value } }) => {
                  PRICES[kind].set(value);
                  setPrices({ ...prices, [kind]: value });
                }}
              />
            </Field>
          ))}
        </div>
      )}
    </>
  );
}
