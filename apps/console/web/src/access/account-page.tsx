import type { PasswordChange } from '@makegood/contracts';
import { useState, type ReactNode } from 'react';
import { refresh } from '../api/cache.js';
import { request } from '../api/request.js';
import { ShortcutsToggle } from '../shell/shortcuts-dialog.js';
import { Input, Select } from '../ui/fields.js';
import { Form, type Typed } from '../ui/forms.js';
import { Details, Page, Panel } from '../ui/page.js';
import { prefer, themes, usePreference } from '../ui/preferences.js';
import { announce } from '../ui/toasts.js';
import { inWords } from '../ui/words.js';
import { describeLimits } from './roles.js';
import { actsAs, useSession } from './session.js';

function PasswordPanel(): ReactNode {
  const { email, password } = useSession();
  const [timesSaved, setTimesSaved] = useState(0);
  const save = async (typed: Typed): Promise<void> => {
    if (typed('password') !== typed('again')) throw new Error('The new passwords differ.');
    const change: PasswordChange = {
      password: typed('password'),
      currentPassword: typed('current') || undefined,
    };
    await request('PUT', '/v1/session/password', change);
    announce('Your password is saved.');
    setTimesSaved(timesSaved + 1);
    refresh('session');
  };
  const field = { type: 'password', autoComplete: 'new-password', required: true };
  return (
    <Panel title="Password">
      <Form key={timesSaved} submit="Save the password" onSubmit={save}>
        <input hidden readOnly autoComplete="username" value={email ?? ''} />
        {password === 'needs_current' && (
          <Input
            {...field}
            label="Current password"
            name="current"
            autoComplete="current-password"
          />
        )}
        <Input
          {...field}
          label="New password"
          hint="At least 12 characters."
          name="password"
          minLength={12}
        />
        <Input {...field} label="Repeat it" name="again" />
      </Form>
    </Panel>
  );
}

export function AccountPage(): ReactNode {
  const session = useSession();
  const theme = usePreference('theme');
  return (
    <Page title="Your account">
      <div className="stack narrow">
        <Panel title={session.name}>
          <Details
            of={{
              Email: session.email,
              Shop: session.shopName,
              Role: inWords(session.role) + (session.senior ? ', senior' : ''),
              Limits: actsAs(session, 'reviewer') && describeLimits(session.limits),
            }}
          />
        </Panel>
        {session.password !== 'unavailable' && <PasswordPanel />}
        <Panel title="In this browser">
          <Select
            label="Theme"
            value={theme}
            onChange={(choice) => prefer('theme', choice)}
            options={themes.map((each) => [each, inWords(each)])}
          />
          <ShortcutsToggle />
        </Panel>
      </div>
    </Page>
  );
}
