/** Whether a link's `rel`, in lower case and with single spaces, holds a relation. */
export function hasRelation(rel: string | undefined, relation: string): boolean {
  return rel !== undefined && ` ${rel} `.includes(` ${relation} `);
}
