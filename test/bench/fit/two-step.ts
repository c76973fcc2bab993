import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

// Invented, and model-labelled by construction: one message says who someone is, and another, weeks
// away, tells something of that person by name alone. Every person has a value for every attribute.

const ROLES =
  `manager, dentist, landlord, piano teacher, accountant, neighbour, physiotherapist, mentor,
  plumber, cousin, tennis coach, lawyer, babysitter, architect, translator, mechanic, florist, tutor,
  optician, flatmate`.split(/,\s+/);
const NAMES =
  `Ines Marek Priya Tobias Yusuf Greta Chidi Noor Emeka Solveig Ravi Dagny Lucio Hana Bram Ottilie
  Kenji Zofia Anouk Teodor`.split(/\s+/);
const ATTRIBUTES = [
  {
    asked: (role: string) => `Where does my ${role} live?`,
    told: (name: string, value: string) => `${name} lives in ${value}.`,
    values: 'Porto Graz Lund Ghent Bilbao Tartu Brno Cork Trieste Bergen',
  },
  {
    asked: (role: string) => `What is my ${role} allergic to?`,
    told: (name: string, value: string) =>
      `${name} is allergic to ${value}, so we changed the menu.`,
    values: 'walnuts sesame shellfish kiwi mustard celery soy eggs peaches lupin',
  },
  {
    asked: (role: string) => `Which instrument does my ${role} play?`,
    told: (name: string, value: string) => `It turns out that ${name} plays the ${value}.`,
    values: 'oboe cello banjo harp tuba viola bassoon accordion trombone flute',
  },
  {
    asked: (role: string) => `When is my ${role}'s birthday?`,
    told: (name: string, value: string) => `${name}'s birthday falls in ${value}.`,
    values: 'January February March April June July August September October November',
  },
];

/** Writes the set in the format of `annals eval`, and gives its path. */
export function writeTwoStepSet(folder: string) {
  const said = ROLES.flatMap((role, person) => {
    const name = NAMES[person]!;
    const who = person % 2 === 0 ? `My ${role} is called ${name}.` : `${name} is my ${role}.`;
    const told = ATTRIBUTES.map(({ told, values }, at) =>
      told(name, values.split(' ')[(person + at) % 10]!),
    );
    return [who, ...told].map((content, at) => ({ id: `${person}.${at}`, content }));
  });
  const sessions = said.map((_, day) => {
    // A stride that shares no factor with the count visits every message, far from its fellows.
    const message = said[(day * 37) % said.length]!;
    const timestamp = new Date(Date.UTC(2024, 0, 1 + day * 3)).toISOString();
    return { id: `day-${day}`, messages: [{ ...message, role: 'user', timestamp }] };
  });
  const questions = ROLES.flatMap((role, person) =>
    ATTRIBUTES.map(({ asked }, at) => ({
      query: asked(role),
      referenceDate: '2025-01-01T00:00:00Z',
      evidence: [`${person}.0`, `${person}.${at + 1}`],
    })),
  );
  const file = join(folder, 'two-step.json');
  writeFileSync(file, JSON.stringify({ profile: 'two-step', sessions, questions }));
  return file;
}
