import type { Stretch } from '#domain';
import { matchesOf, TOKEN_START } from '../detector.js';

/** The keys that secretlint's preset lacks, or knows at one length only. */
const KEYS: Readonly<Record<string, RegExp>> = {
  Annals: /annals_[\w-]{32,}/,
  AWS: /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}(?![A-Za-z\d])/,
  'OpenAI, Anthropic and their like': /(?:sk|xai|pplx|nvapi)-[\w-]{20,}/,
  'Stripe and its like': /(?:[sr]k_(?:live|test)|whsec)_\w{16,}/,
  Google: /AIza[\w-]{30,}|ya29\.[\w.-]{20,}[\w-]|GOCSPX-[\w-]{20,}/,
  GitHub: /(?:gh[pousr]|github_pat)_\w{20,}/,
  GitLab: /gl(?:pat|ptt|rt|dt)-[\w-]{20,}/,
  'Hugging Face, Groq and Replicate': /(?:hf|gsk|r8)_[A-Za-z\d]{30,}/,
  'PyPI and Docker': /(?:pypi-AgE|dckr_pat_)[\w-]{20,}/,
  'DigitalOcean, Databricks and Supabase': /(?:do[opr]_v1_|dapi|sbp_)[a-f\d]{32,}/,
  'Twilio and Mailgun': /(?:SK|key-)[a-f\d]{32}(?![A-Za-z\d])/,
  SendGrid: /SG\.[\w-]{20,24}\.[\w-]{39,}/,
  'Vault, Atlassian, Notion and Grafana': /(?:hv[sb]\.|ATATT3|ntn_|glsa_)[\w=-]{24,}/,
  Telegram: /\d{8,10}:AA[\w-]{33}/,
  Discord: /discord(?:app)?\.com\/api\/webhooks\/\d{10,24}\/[\w-]{40,}/,
  age: /AGE-SECRET-KEY-1[A-Z\d]{58}/,
};

const ANY_KEY: RegExp = new RegExp(
  `${TOKEN_START}(?:${Object.values(KEYS)
    .map(({ source }) => source)
    .join('|')})`,
  'g',
);

/** A name made of words, such as a CSS class, or a stand-in of one repeated letter. */
const NOT_RANDOM: RegExp = /^[a-z]{1,16}(?:[_-](?:[a-z]{1,16}|\d{1,4}))+$|[xX*]{12}/;

export function findVendorKeys(text: string): Stretch[] {
  return matchesOf(text, ANY_KEY, (key) => !NOT_RANDOM.test(key.slice(0, 200)));
}
