import { wordGroups, wordSet } from '../../grammar/word-set.js';

/** One has at most one of each, so "my wife" is always the same person. */
export const SOLE_RELATIONS: ReadonlySet<string> = wordSet(`
  wife husband spouse partner girlfriend boyfriend fiance fiancee fiancé fiancée mother father mum mom
  dad parents family manager boss supervisor landlord landlady dentist doctor gp therapist
  accountant lawyer assistant`);

/** One may have several, but speaks of a change in one only when it is clear which. */
export const CLOSE_RELATIONS: ReadonlySet<string> = wordSet(`
  sister brother son daughter kid child baby grandmother grandfather grandma grandpa roommate
  flatmate mentor coach dog cat puppy pup kitten pet horse`);

/** One has many: two statements about "my friend" need not be about one person. */
export const LOOSE_RELATIONS: ReadonlySet<string> = wordSet(`
  friend buddy pal mate colleague coworker co-worker teammate classmate neighbour neighbor cousin aunt
  uncle niece nephew sibling relative client customer student patient guest grandson granddaughter`);

/** The last word of a job's title. */
export const OCCUPATIONS: ReadonlySet<string> = wordSet(`
  engineer developer dev programmer designer manager director analyst scientist architect consultant
  lead officer administrator admin assistant associate intern researcher specialist coordinator
  executive president vp ceo cto cfo coo founder head chief teacher professor lecturer tutor principal
  student nurse doctor physician surgeon dentist pharmacist paramedic therapist physiotherapist
  psychologist vet midwife lawyer solicitor attorney paralegal judge accountant auditor banker trader
  economist recruiter marketer salesperson rep representative agent clerk cashier receptionist
  secretary librarian journalist editor translator copywriter chef barista bartender waiter waitress
  plumber electrician carpenter mechanic technician builder welder driver pilot farmer firefighter
  soldier freelancer contractor supervisor tester worker counsellor counselor instructor`);

/** States of a person that exclude one another. */
export const PERSONAL_STATES: ReadonlyMap<string, string> = wordGroups({
  marital_status: 'single married engaged divorced widowed separated',
  diet: 'vegan vegetarian pescatarian omnivore',
  employer: 'unemployed retired self-employed',
});
