/** Grants the services' role `privileges` on the rows of its transaction's stream, and no others. */
export function confine(table: string, privileges: string, column = 'profile_id'): string {
  return `
    alter table ${table} enable row level security;
    create policy own_stream on ${table} using (${column} = current_stream());
    grant ${privileges} on ${table} to annals_service;`;
}
