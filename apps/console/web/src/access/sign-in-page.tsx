import type { SignInOptions } from '@makegood/contracts';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { currentSession } from '../api/cache.js';
import { request } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Input } from '../ui/fields.js';
import { Form } from '../ui/forms.js';
import { Loading } from '../ui/loaded.js';
import { Failure, Notice } from '../ui/notices.js';
import { PageTitle } from '../ui/page.js';
import { signIn } from './session.js';

function ssoFailure(code: string): string {
  return code === 'unknown_person'
    ? 'Your account is not among this shop’s people. Ask an admin to add you.'
    : 'Single sign-on did not succeed. Try again.';
}

/** Removes it from the address bar and the history, since a link's token is a secret. */
function takeFragment(): URLSearchParams {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  return fragment;
}

function SingleSignOn(): ReactNode {
  const { data } = useQuery({
    queryKey: ['sign-in-options'],
    queryFn: () => request<SignInOptions>('GET', '/v1/session/options'),
  });
  return data?.sso.map(({ shopId, name }) => (
    <a key={shopId} className="button plain" href={`/v1/session/sso/${shopId}`}>
      Single sign-on for {name}
    </a>
  ));
}

/** It stands in for any page, so that signing in leads to the page that was asked for. */
export function SignInPage(): ReactNode {
  const [path, navigate] = useLocation();
  const [ssoError, setSsoError] = useState<string | null>(null);
  const [namesShop, setNamesShop] = useState(false);
  const leave = (): void => {
    if (path === '/sign-in') navigate('/', { replace: true });
  };
  const byLink = useMutation({ mutationFn: signIn, onSuccess: leave });
  const { mutate: redeem } = byLink;

  useEffect(() => {
    const read = (): void => {
      const fragment = takeFragment();
      const link = fragment.get('link');
      if (link) redeem({ link });
      if (fragment.has('error')) setSsoError(fragment.get('error'));
    };
    read();
    window.addEventListener('hashchange', read);
    return () => window.removeEventListener('hashchange', read);
  }, [redeem]);

  const session = currentSession();
  if (byLink.isPending) return <Loading />;
  return (
    <main className="sign-in">
      <div className="sign-in-card stack">
        <img src="/icon.svg" alt="" width={36} height={36} />
        <PageTitle>Sign in to Makegood</PageTitle>
        <Failure error={byLink.error} />
        {ssoError !== null && <Notice tone="bad">{ssoFailure(ssoError)}</Notice>}
        {session && (
          <Link href="/" className="button plain">
            Continue as {session.name}
          </Link>
        )}
        <Form
          submit="Sign in"
          onSubmit={async (typed) => {
            const shopId = typed('shopId').trim() || undefined;
            await signIn({ email: typed('email'), password: typed('password'), shopId });
            leave();
          }}
        >
          <Input label="Email" name="email" type="email" autoComplete="username" required />
          <Input
            label="Password"
            name="password"
            type="password"
            autoComplete="current-password"
            required
          />
          {namesShop && <Input label="Shop id" name="shopId" autoFocus />}
        </Form>
        <SingleSignOn />
        {!namesShop && (
          <Button look="quiet" onPress={() => setNamesShop(true)}>
            I work for several shops
          </Button>
        )}
        <small>No password, or forgotten it? Ask an admin for a sign-in link.</small>
      </div>
    </main>
  );
}
