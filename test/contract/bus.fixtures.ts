import 'reflect-metadata';
import { lastValueFrom, throwError } from 'rxjs';
import { afterEach, describe, expect, it } from 'vitest';
import { type Delivery, openTransport, type Outgoing, topicOf, type Transport } from '#bus';
import { observe } from '#runtime';
import { type Environment, readSettings } from '#settings';
import { Server } from '@nestjs/microservices';

export const TOPIC = topicOf('extractor');

const opened: Transport[] = [];

export async function closeTransports() {
  const close = async ({ server, kafka }: Transport) => {
    await server.close();
    await kafka?.close();
  };
  await Promise.all(opened.splice(0).map(close));
}

type Handler = (deliveries: Delivery[]) => unknown;

/** One process's end of the bus, with `@EventPattern` handlers as Nest would add them. */
export async function joinBus(settings: Environment, handlers: Record<string, Handler> = {}) {
  const transport = await openTransport(
    await observe('test', readSettings({ ...settings, ANNALS_LOG_LEVEL: 'silent' })),
  );
  opened.push(transport);
  const { server, client } = transport;
  if (!(server instanceof Server)) throw new Error('A transport has a Nest server.');
  for (const [topic, handler] of Object.entries(handlers))
    server.addHandler(topic, async (deliveries) => handler(deliveries), true);
  await new Promise((resolve, reject) =>
    server.listen((error) => (error ? reject(error) : resolve(null))),
  );
  const emit = (records: Outgoing[], topic = TOPIC) =>
    lastValueFrom(client.emit(topic, records), { defaultValue: undefined });
  return { ...transport, emit };
}

export const numbered = (count: number, keys = 1, from = 0) =>
  Array.from({ length: count }, (_, n) => ({ key: `key ${n % keys}`, value: { n: from + n } }));

export const numberOf = ({ value }: Delivery): number => JSON.parse(String(value)).n;

/** What every transport promises. `emptyBus` gives the settings of one that holds nothing. */
export function describeBus(name: string, emptyBus: () => Environment) {
  describe(`the ${name} bus`, () => {
    afterEach(closeTransports);

    it('delivers a record whole, to the handler of its topic alone', async () => {
      const heard: Record<string, Delivery[]> = { own: [], other: [] };
      const { emit } = await joinBus(emptyBus(), {
        [TOPIC]: (all) => heard.own!.push(...all),
        [topicOf('verifier')]: (all) => heard.other!.push(...all),
      });
      const value = { text: 'naïve 茶 \u0000' };
      await emit([{ key: 'ключ', value, headers: { colour: 'teal' } }]);
      await emit(numbered(1), topicOf('verifier'));
      await expect.poll(() => [heard.own!.length, heard.other!.length]).toEqual([1, 1]);
      const [delivery] = heard.own!;
      expect([delivery!.key, JSON.parse(String(delivery!.value))]).toEqual(['ключ', value]);
      expect(delivery!.headers.get('colour')).toBe('teal');
    });

    it("keeps each key's order, in batches, past the size of one request", async () => {
      const batches: Delivery[][] = [];
      const { emit } = await joinBus(emptyBus(), { [TOPIC]: (all) => batches.push(all) });
      const records = numbered(3000, 7).map(({ key, value }) => ({
        key,
        value: { ...value, padding: 'x'.repeat(1000) },
      }));
      await emit(records);
      await expect.poll(() => batches.flat().length).toBe(3000);
      expect(batches.length).toBeLessThan(100);
      for (let key = 0; key < 7; key++) {
        const isOwn = (record: { key: string | null }) => record.key === `key ${key}`;
        expect(batches.flat().filter(isOwn).map(numberOf)).toEqual(
          records.filter(isOwn).map(({ value }) => value.n),
        );
      }
    });

    it.each([
      ['throws', () => Promise.reject(new TypeError('no'))],
      ["fails in Nest's way", () => throwError(() => new Error('no'))],
    ])('never forgets records whose handler %s', async (_, fail) => {
      const heard: number[] = [];
      let failures = 0;
      const { emit } = await joinBus(emptyBus(), {
        [TOPIC]: (all) => (failures++ < 2 ? fail() : heard.push(...all.map(numberOf))),
      });
      // As the relay does: a bus either refuses records or answers for them.
      await expect
        .poll(() =>
          emit(numbered(3)).then(
            () => true,
            () => false,
          ),
        )
        .toBe(true);
      await expect.poll(() => heard).toEqual([0, 1, 2]);
    });
  });
}
