import { wordGroups, wordSet } from '../../grammar/word-set.js';

/** Products that do one job, so that taking up one "now" means giving up another. */
export const TOOL_KINDS: ReadonlyMap<string, string> = wordGroups({
  editor:
    'vim neovim emacs vscode vs code intellij pycharm webstorm sublime zed helix cursor eclipse',
  shell: 'bash zsh fish powershell nushell',
  os: 'linux windows macos ubuntu debian fedora arch nixos',
  browser: 'chrome firefox safari edge brave opera vivaldi',
  phone: 'iphone android pixel galaxy',
  package_manager: 'npm yarn pnpm bun',
  python_packaging: 'pip poetry uv pipenv conda',
  database: 'postgres postgresql mysql mariadb mongodb mongo sqlite dynamodb cassandra cockroachdb',
  cache: 'redis memcached valkey',
  queue: 'kafka rabbitmq sqs nats pulsar',
  ci: 'jenkins circleci travis buildkite teamcity actions',
  cloud: 'aws gcp azure heroku digitalocean hetzner vercel netlify',
  code_host: 'github gitlab bitbucket gitea',
  tracker: 'jira trello asana linear clickup youtrack basecamp',
  chat: 'slack teams discord mattermost zulip',
  note: 'notion obsidian evernote onenote logseq',
  framework: 'react vue angular svelte',
  bundler: 'webpack vite rollup esbuild parcel',
  test: 'jest vitest mocha jasmine',
  monitoring: 'datadog grafana prometheus splunk',
  helpdesk: 'zendesk intercom freshdesk',
  crm: 'salesforce hubspot pipedrive',
  mail: 'gmail outlook fastmail protonmail proton thunderbird',
  design: 'figma sketch penpot',
  video_call: 'zoom webex skype',
  payment: 'stripe adyen paypal braintree',
  music: 'spotify tidal deezer',
  indentation: 'tabs spaces',
  unit: 'metric imperial',
  temperature_unit: 'celsius fahrenheit',
});

/** Other words for the job that a kind of tool does. */
export const PURPOSES: ReadonlyMap<string, string> = wordGroups({
  editor: 'ide editing coding',
  ci: 'ci/cd build integration pipeline',
  database: 'db',
  cache: 'caching',
  cloud: 'hosting',
  tracker: 'track tracking ticket issue bug task management planning',
  chat: 'messaging communication',
  test: 'testing',
  note: 'note-taking doc documentation wiki',
  mail: 'email',
  payment: 'billing',
  helpdesk: 'support',
  video_call: 'call meeting',
  code_host: 'repository',
  indentation: 'indenting',
});

/** Adjectives of which a thing can be only one at a time. */
export const QUALITIES: ReadonlyMap<string, string> = wordGroups({
  colour: `red orange yellow green blue purple violet pink brown black white grey gray silver gold teal
    navy beige blonde turquoise`,
  switch: 'on off enabled disabled active inactive paused',
  availability: 'up down online offline',
  access: 'public private',
  opening: 'open closed',
  frequency:
    'hourly daily nightly weekly biweekly fortnightly monthly quarterly yearly annual annually',
  presence: 'remote hybrid in-person on-site virtual',
  need: 'optional required mandatory',
});

export const LANGUAGES: ReadonlyMap<string, string> = wordGroups({
  language: `english french german spanish italian portuguese dutch polish russian ukrainian czech swedish
    danish norwegian finnish greek turkish arabic hebrew persian hindi bengali urdu tamil chinese
    mandarin cantonese japanese korean vietnamese thai indonesian swahili romanian hungarian catalan`,
});

export const PROGRAMMING_LANGUAGES: ReadonlySet<string> = wordSet(
  'python javascript typescript java kotlin go rust ruby php swift scala elixir c c++ c#',
);
