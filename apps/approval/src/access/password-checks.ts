import { Database } from '@makegood/messaging';
import { Refusal, sha256 } from '@makegood/service';
import { Injectable } from '@nestjs/common';
import { isPassword } from './passwords.js';
import type { StoredPerson } from './people-table.js';

const maxTries = 5;
const windowMinutes = 15;

/** Limits guesses per address, whether or not it has an account, and across replicas. */
@Injectable()
export class PasswordChecks {
  constructor(private readonly database: Database) {}

  /** The first of the address's accounts that has this password. */
  async match(
    email: string,
    password: string,
    accounts: StoredPerson[],
  ): Promise<StoredPerson | undefined> {
    const key = sha256(email);
    await this.countTry(key);
    if (accounts.length === 0) await isPassword(password, null);
    for (const account of accounts) {
      if (!(await isPassword(password, account.passwordHash))) continue;
      // Only this try is given back, or an account in one shop would reset guesses at another.
      await this.database.query('UPDATE sign_in_tries SET tries = tries - 1 WHERE key = $1', [key]);
      return account;
    }
    return undefined;
  }

  /** Counted before the check, so that guesses made at once cannot pass the limit. */
  private async countTry(key: string): Promise<void> {
    await this.database.query('DELETE FROM sign_in_tries WHERE ends_at < now()');
    const [count] = await this.database.query<{ tries: number; secondsLeft: number }>(
      `INSERT INTO sign_in_tries AS known VALUES ($1, now() + make_interval(mins => $2), 1)
           ON CONFLICT (key) DO UPDATE SET tries = known.tries + 1
       RETURNING tries, ceil(extract(epoch FROM ends_at - now()))::int AS "secondsLeft"`,
      [key, windowMinutes],
    );
    if (count && count.tries > maxTries) {
      const minutes = Math.ceil(count.secondsLeft / 60);
      const detail = `Too many wrong passwords. Try again in ${minutes} min, or ask for a sign-in link.`;
      throw new Refusal(429, detail, count.secondsLeft);
    }
  }
}
