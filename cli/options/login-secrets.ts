/** Adds the login's secrets from the environment, where a shell's history and `ps` do not see them. */
export function withLoginSecrets(given: Record<string, unknown>): Record<string, unknown> {
  const { SITELUME_LOGIN_URL, SITELUME_LOGIN_USER, SITELUME_LOGIN_PASSWORD } = process.env;
  if (!given.loginForm && !given.loginAcs) return { loginUrl: SITELUME_LOGIN_URL || undefined, ...given };
  // CI gives a secret that it withholds as an empty variable.
  return {
    loginUser: SITELUME_LOGIN_USER || undefined,
    loginPassword: SITELUME_LOGIN_PASSWORD || undefined,
    ...given,
  };
}
