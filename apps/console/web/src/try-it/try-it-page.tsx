import type { ChatMessage, ChatView } from '@makegood/contracts';
import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { queryClient, refresh } from '../api/cache.js';
import { request } from '../api/request.js';
import { caseQuery } from '../case-detail/case-file.js';
import { Thread } from '../case-detail/conversation-panel.js';
import { PolicyPanel, RefundsPanel } from '../case-detail/decision-panels.js';
import { StateBadge } from '../case-detail/states.js';
import { money } from '../ui/amounts.js';
import { Button } from '../ui/button.js';
import { Loaded } from '../ui/loaded.js';
import { Failure } from '../ui/notices.js';
import { Details, Page, Panel } from '../ui/page.js';
import { inWords } from '../ui/words.js';
import { beginTrial, scenarioCurrency, scenarios, type Trial } from './scenarios.js';

const chatMs = 700;
/** In the cache, a trial outlasts a visit to the queue and ends with the session. */
const trialKey = ['trial'];

function setTrial(trial: Trial | null): void {
  queryClient.setQueryData(trialKey, trial);
}

function ScenarioChoice(): ReactNode {
  const begin = useMutation({ mutationFn: beginTrial, onSuccess: setTrial });
  return (
    <>
      <Failure error={begin.error} />
      <div className="scenarios">
        {scenarios.map((scenario) => (
          <Button
            key={scenario.title}
            busy={begin.isPending}
            onPress={() => begin.mutate(scenario)}
          >
            <strong>{scenario.title}</strong>
            <span>
              {scenario.item}, {money(scenario.priceMinor, scenarioCurrency)}
            </span>
            <small>Delivered {scenario.deliveredDaysAgo} days ago</small>
          </Button>
        ))}
      </div>
    </>
  );
}

function Composer({ token, opening }: { token: string; opening: string }): ReactNode {
  const [text, setText] = useState(opening);
  const send = useMutation({
    mutationFn: (message: ChatMessage) => request('POST', '/v1/chat/messages', message, { token }),
    onSuccess: () => refresh('chat'),
    onError: (_error, message) => setText(message.text),
  });
  return (
    <form
      className="toolbar"
      onSubmit={(event) => {
        event.preventDefault();
        send.mutate({ text });
        setText('');
      }}
    >
      <Failure error={send.error} />
      <input
        className="grow"
        aria-label="Your message"
        placeholder="Write as the customer"
        value={text}
        maxLength={4000}
        onChange={({ target }) => setText(target.value)}
        autoFocus
        required
      />
      <Button type="submit" look="primary">
        Send
      </Button>
    </form>
  );
}

function Progress({ caseId }: { caseId: string }): ReactNode {
  const query = useQuery({ ...caseQuery(caseId), refetchInterval: chatMs });
  return (
    <Loaded query={query}>
      {(view) => (
        <>
          <Panel title="The case" aside={<StateBadge state={view.state} />}>
            <Details
              of={{
                Wants: view.intent && <span className="claim">{inWords(view.intent)}</span>,
                Reason: view.reason && <span className="claim">{inWords(view.reason)}</span>,
                'Waits for': view.waitingFor.map(({ kind }) => inWords(kind)).join(', '),
              }}
            />
            <div>
              <Link href={`/cases/${caseId}`} className="button plain">
                Open it as a reviewer
              </Link>
            </div>
          </Panel>
          <RefundsPanel refunds={view.refunds} />
          <PolicyPanel view={view} decision={view.decision} />
        </>
      )}
    </Loaded>
  );
}

function Chat({ scenario, orderId, chat }: Trial): ReactNode {
  const query = useQuery({
    queryKey: ['chat', chat.chatId],
    queryFn: () => request<ChatView>('GET', '/v1/chat', undefined, { token: chat.token }),
    refetchInterval: chatMs,
  });
  return (
    <Loaded query={query}>
      {({ messages, working, state }) => (
        <div className="two-columns">
          <Panel title={`You bought: ${scenario.item}`} aside={<small>{orderId}</small>}>
            <div className="chat">
              <Thread entries={messages} />
              <small role="status">{working && 'Makegood is working…'}</small>
            </div>
            <Composer token={chat.token} opening={state ? '' : scenario.opening(orderId)} />
          </Panel>
          <div className="stack">
            {state ? (
              <Progress caseId={chat.caseId} />
            ) : (
              <Panel title="The case">
                <p className="muted">Send a message, and the case appears here.</p>
              </Panel>
            )}
          </div>
        </div>
      )}
    </Loaded>
  );
}

export function TryItPage(): ReactNode {
  const { data: trial } = useQuery<Trial | null>({
    queryKey: trialKey,
    queryFn: skipToken,
    gcTime: Infinity,
  });
  return (
    <Page
      title="Try it"
      about="Chat as a customer of the sandbox shop, and watch the case move."
      actions={trial && <Button onPress={() => setTrial(null)}>Start again</Button>}
    >
      {trial ? <Chat key={trial.orderId} {...trial} /> : <ScenarioChoice />}
    </Page>
  );
}
