import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseMoment } from '../../time/moment.js';
import { topicMarker } from '../terms/markers.js';
import { analyseQuery } from './analyse-query.js';

const context = {
  speakers: ['Ana Ruiz', 'Will', 'a.*(', 'user'],
  reference: parseMoment('2025-03-10T00:30:00+09:00'),
};
const analyse = (query: string) => analyseQuery(query, context);
const termsOf = (query: string) => analyse(query).terms.map(({ term }) => term);

describe('analyseQuery', () => {
  it.each([
    ['Can you suggest a tent for my trip?', 'a tent for my trip?'],
    ['My sourdough is flat. Any tips?', 'My sourdough is flat. ?'],
    ['Could you please remind me of the gate code?', 'the gate code?'],
    ['Any ideas?', 'Any ideas?'],
    ['Which tent did you suggest?', 'Which tent did you suggest?'],
  ])('searches for %j as %j', (query, text) => {
    expect(analyse(query).vectorText).toBe(text);
  });

  it.each([
    ['Which cities have I visited?', true],
    ['How many hives do I keep?', true],
    ['What are my hobbies?', true],
    ['How many days ago did I move?', false],
    ['Which bus do I take?', false],
    ['What is my address?', false],
  ])('judges whether %j wants a list', (query, wantsSeveral) => {
    expect(analyse(query)).toMatchObject({ wantsSeveral });
  });

  it.each([
    ['How was the build fixed?', true],
    ['Remind me which port staging uses', true],
    ['Remind me where I parked', false],
    ['Can you recommend a film?', false],
  ])('judges whether %j is about a thing, and not the asker', (query, impersonal) => {
    expect(analyse(query)).toMatchObject({ impersonal });
  });

  it.each([
    ["What is Ana's boat called?", 'What is my boat called?', ['ana ruiz']],
    ['Did ana ruiz call Will?', 'Did I call Will?', ['ana ruiz', 'will']],
    ['Will it rain, and will I mind?', 'Will it rain, and will I mind?', []],
    ['Is a banana a berry?', 'Is a banana a berry?', []],
    ['user settings', 'user settings', []],
    ['Ana', 'Ana', ['ana ruiz']],
  ])('embeds %j as %j', (query, vectorText, people) => {
    expect(analyse(query)).toMatchObject({ vectorText, people });
  });

  it.each([
    ['Where do I live?', 'I live'],
    ['Which bus do I take?', 'I take bus'],
    ["What's my boat's name?", "my boat's name is"],
    ['How many hives have I built?', 'I have built hives'],
    ['Who owns the van?', 'owns the van'],
    ['Is it raining?', 'it Is raining'],
    ['boat names', null],
  ])('recasts %j as %j', (query, hypothesis) => {
    expect(analyse(query).hypothesis).toBeNull();
    expect(analyseQuery(query, { ...context, recast: true }).hypothesis).toBe(hypothesis);
  });

  it("takes a model's hints without changing the text to embed", () => {
    const hints = {
      topicKeys: ['Car_Color'],
      terms: ['paint'],
      people: ['Ana'],
      hypothesis: 'It is red.',
    };
    const analysis = analyseQuery('What shade is her van?', { ...context, hints });
    expect(analysis).toMatchObject({
      vectorText: 'What shade is her van?',
      hypothesis: 'It is red.',
      people: ['ana ruiz'],
      expansions: [{ term: 'paint' }],
    });
    expect(analysis.keys).toContainEqual({ term: topicMarker('car.colour'), weight: 0.9 });
  });

  it.each([
    ['Where do I live?', 'residence'],
    ['Who does Ana work for?', 'employer'],
    ['Who is my boss?', 'manager'],
    ['Which time zone am I in?', 'timezone'],
    ['What is the colour of my car?', 'car.colour'],
  ])('takes %j to mean the topic %s', (query, key) => {
    expect(analyse(query).keys.map(({ term }) => term)).toContain(topicMarker(key));
  });

  it('tells the subject of a query from the others whom it names', () => {
    expect(analyse('What did Ana lend Will?').bystanders).toEqual(['will']);
    expect(analyse('Where did Ana and Will meet?').bystanders).toEqual([]);
  });

  it('drops function words, unless they are names or all there is', () => {
    expect(termsOf('Where is the van?')).toEqual(['van']);
    expect(termsOf('Who runs IT?')).toEqual(['run', 'it']);
    expect(termsOf('to be')).toEqual(['to', 'be']);
  });

  it("finds the day that the query means on the asker's own calendar", () => {
    expect(analyse('What did I eat yesterday?').expansions).toMatchObject([
      { term: '@2025-03-09' },
    ]);
    expect(analyse('trips in May 2023').expansions).toMatchObject([{ term: '@2023-05' }]);
  });

  it.each([
    ['When did I move?', 'date'],
    ['What did I eat when I was ill?', null],
    ['How long ago did I move?', 'elapsed'],
    ['How many days between the move and the party?', 'gap'],
    ['How long was the flight?', 'duration'],
    ['How many hives?', 'number'],
  ])('sees that %j wants %s', (query, wants) => {
    expect(analyse(query).wants).toBe(wants);
  });

  it.each([
    ['Which wok did you suggest?', true],
    ['The wok you recommended', true],
    ['Can you suggest a wok?', false],
    ['Do you know which wok I bought?', false],
  ])("judges whether %j asks for the assistant's words", (query, asksAssistant) => {
    expect(analyse(query).asksAssistant).toBe(asksAssistant);
  });

  it('bounds the terms of any query', () => {
    const long = Array.from({ length: 2000 }, (_, n) => n).join(' ');
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => termsOf(text).length <= 128),
      { seed: 1, examples: [[long]] },
    );
  });
});
