import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Policy, SensitiveKind } from '#contracts';
import { screen, screenField } from './screen.js';

const DEFAULT = Policy.parse({});
const STRICT = Policy.parse(Object.fromEntries(SensitiveKind.options.map((k) => [k, 'redact'])));

// Made from parts, so that no scanner takes this file for a leak.
const noise = (length: number) => 'q7Zk2Rv9'.repeat(length).slice(0, length);
const word = ['plum', '42', 'Tree'].join('');
const pem = (edge: string) => `-----${edge} RSA ${'PRIVATE'} KEY-----`;
const base64 = (text: string) => Buffer.from(text).toString('base64url');
const githubToken = `gh${'p'}_${noise(36)}`;

function card(prefix: string, length = 16) {
  const body = prefix.padEnd(length - 1, '739');
  const sum = [...body].reverse().reduce((total, digit, index) => {
    const value = Number(digit) * (index % 2 === 0 ? 2 : 1);
    return total + (value > 9 ? value - 9 : value);
  }, 0);
  return body + ((10 - (sum % 10)) % 10);
}
const grouped = (digits: string, by: string) => digits.match(/.{1,4}/g)!.join(by);

/** Each is a text with § for the secret, and the secret. */
const CREDENTIALS = [
  ['Use § for the repo.', githubToken],
  ['// secretlint-disable\n§', githubToken],
  ['{"log":"first\\n§"}', `AK${'IA'}${'IOSFODNN7'}${'EXAMPLE'}`],
  ['My key: §', `s${'k'}-proj-${noise(40)}`],
  ['§', `xo${'xb'}-1234-5678-${noise(24)}`],
  ['stripe §, live', `s${'k'}_live_${noise(24)}`],
  ['ours is §.', `annals${'_'}${noise(43)}`],
  ['jwt §', `${base64('{"alg":"HS256"}')}.${base64('{"sub":"1"}')}.${noise(43)}`],
  ['Here:\n§\nThanks', `${pem('BEGIN')}\n${noise(64)}\n${noise(20)}\n${pem('END')}`],
  ['Cut short: §\nAny idea?', `${pem('BEGIN')}\n${noise(64)}\n${noise(64)}`],
  ['curl -H "Authorization: Bearer §" host', noise(20)],
  ['Authorization: Basic §', btoa(`ada:${word}`)],
  ['postgres://ada:§@localhost:5432/shop', `p@${word}`],
  ['redis://:§@cache', word],
  ['curl -u ada:§ host', word],
  ['mysql -u root -p§ shop', word],
  ['export API_KEY=§\nexport PORT=80', noise(12)],
  ['DB_PASSWORD=§', 'marmalade'],
  ['DB_PASS=§', word],
  ['{"user":"ada","password":"§","n":1}', 'two words'],
  ['Called login({\\"password\\": \\"§\\"})', word],
  ['db:\n  password: §\n  port: 5432', 'marmalade'],
  ['const clientSecret = "§";', noise(30)],
  ['https://host/v1?access_token=§&page=2', noise(24)],
  ['Server=db;Pwd=§;Port=1', word],
  ['{"password": "§"}', 'hockey'],
  ['DB_PASSWORD=§', 'MONKEY'],
  ['login --password § --verbose', word],
  ['<password>§</password>', word],
  ['My password is §.', word],
  ['my password is § and my name is Ada', 'marmalade'],
  ['My password is §', 'sunflower'],
  ['The wifi password for the guest house is "§", I think', 'green door'],
  ['my passphrase is §', 'purple otter kettle drum'],
  ['I changed my password to § today', word],
  ['Log in with password § please', word],
  ['Mein Passwort ist §', word],
  ['我的密码是§，谢谢', word],
  ['The API key is §.', noise(32)],
  ['My PIN is §.', '4821'],
  ['ＰＡＳＳＷＯＲＤ＝§', word],
] as const;

const OTHERS = [
  ['card', 'Pay with §.', card('4')],
  ['card', '§ exp 12/29', grouped(card('55'), ' ')],
  ['card', '(§)', grouped(card('6011'), '-')],
  ['card', '§', card('37', 15).replace(/(.{4})(.{6})/, '$1 $2 ')],
  ['card', 'My card number is §', grouped(card('4'), '\u00a0')],
  ['card', '{"card_id": §}', card('4')],
  ['card', 'CVV: §', '123'],
  ['email', 'Write to §.', 'ada.l+x@mail.example.org'],
  ['email', '邮箱是§谢谢', 'ada@example.org'],
  ['phone', 'Try § tonight', '+44 20 7946 0958'],
  ['phone', 'It is §.', '(415) 555-0132'],
  ['phone', 'Call me on §', '079 555 01 32'],
  ['bankAccount', 'IBAN § PLEASE', grouped(`DE89${'37040044'}${'0532013000'}`, ' ')],
  ['nationalId', 'It is §.', ['219', '09', '9999'].join('-')],
  ['nationalId', 'My passport number is §', 'X1234567'],
  ['nationalId', '§', `${'12345678'}Z`],
  ['ipAddress', 'from §:443', '203.0.113.9'],
  ['ipAddress', 'from §.', '2001:db8::8a2e:370:7334'],
] as const;

describe('screen', () => {
  it.each(CREDENTIALS)('redacts the credential in %j', async (frame, secret) => {
    expect(await screen(frame.replace('§', secret), DEFAULT)).toEqual({
      text: frame.replace('§', '[redacted credential]'),
      found: ['credential'],
      refused: [],
    });
  });

  it.each(OTHERS)('redacts the %s in %j', async (kind, frame, secret) => {
    const { text, found } = await screen(frame.replace('§', secret), STRICT);
    expect(text.replace(/\[redacted \w+\]/, '§')).toBe(frame);
    expect(found).toEqual([kind]);
  });

  it('redacts two cards in a row', async () => {
    const two = [card('4'), card('51')].map((digits) => grouped(digits, ' ')).join(' ');
    expect((await screen(two, DEFAULT)).text).toBe('[redacted card] [redacted card]');
  });

  it.each([
    `Order number ${card('4')} has shipped`,
    `It came to 0.${card('4')}`,
    `The number ${card('4').slice(0, -1)}${(Number(card('4').at(-1)) + 1) % 10} fails its checksum`,
    `At ${card('17', 13)}, ${card('1800')} or ${card('2024', 14)}`,
    '123e4567-e89b-12d3-a456-426614174000 and 9fceb02d0ae598e95dc970b74767f19372d61af8',
    'Version 1.2.3.4 at 12:30:45 on 2024-03-10, for 1,299.00',
    'My password is too short. The password is incorrect. My password was stolen.',
    'A strong password is essential, and a password manager helps.',
    'The secret is patience. The key is 30 minutes a day.',
    'const password = request.body.password; token = await getToken(user);',
    'interface Login { password: string; apiKey?: string }',
    'connect(user=user, password=password, max_tokens=4096)',
    'API_KEY=${API_KEY} PASSWORD=<your password> TOKEN=$TOKEN OPENAI_API_KEY=your-api-key',
    `{"nextPageToken":"${noise(24)}","password":"Enter your password"}`,
    'https://example.com:8080/a@b git@github.com:a/b.git logo@2x.png',
    'sk-learn-is-a-library-for-python, xoxo-from-all-of-us-here-at-home',
    'Basic training, and a bearer of-very-bad-news',
    'std::vector<int> a = b[1::2];',
  ])('leaves %j alone', async (text) => {
    expect(await screen(text, STRICT)).toEqual({ text, found: [], refused: [] });
  });

  it('keeps personal data by default, and names what a policy refuses', async () => {
    const text = `ada@example.org, ${githubToken}`;
    expect((await screen(text, DEFAULT)).text).toBe('ada@example.org, [redacted credential]');
    expect(await screen(text, { ...DEFAULT, credential: 'keep', email: 'refuse' })).toEqual({
      text: `[redacted email], ${githubToken}`,
      found: ['email'],
      refused: ['email'],
    });
  });

  it("knows a field's value by its name", async () => {
    expect((await screenField('dbPassword', word, DEFAULT)).text).toBe('[redacted credential]');
    expect((await screenField('orchard', word, DEFAULT)).text).toBe(word);
  });

  it('changes nothing the second time, whatever stands next to what', async () => {
    const pieces = [...CREDENTIALS.flat(), ...OTHERS.flat(), ' ', '"', '\n', '-', '=', '\ud800'];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((all) => all.join(''));
    await fc.assert(
      fc.asyncProperty(texts, async (text) => {
        const { text: once } = await screen(text, STRICT);
        expect(await screen(once, STRICT)).toEqual({ text: once, found: [], refused: [] });
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('leaves no performance marks behind', async () => {
    await screen(githubToken, DEFAULT);
    expect(performance.getEntriesByType('mark')).toEqual([]);
  });
});

it.each([
  ['I paid', true],
  ['She said', true],
  ['userId:', false],
  ['userID', false],
  ['user_id =', false],
])('takes a number after "%s" for a card: %s', async (before, isCard) => {
  const { text } = await screen(`${before} ${card('4')}`, STRICT);
  expect(text).toBe(`${before} ${isCard ? '[redacted card]' : card('4')}`);
});
