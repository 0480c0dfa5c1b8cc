import type { Attachment, ChatEntry, ConversationView } from '@makegood/contracts';
import { Paperclip } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { Panel } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { inWords } from '../ui/words.js';
import { attachmentLink } from './attachment-link.js';

type Entry = ChatEntry & { subject?: string | null; attachments?: Attachment[] };

const authors = { customer: 'Customer', assistant: 'Makegood', agent: 'Agent' };
/** A message may have two million characters, which would stall the page. */
const shownAtFirst = 3000;

function AttachmentLine({ name, url }: Attachment): ReactNode {
  const link = attachmentLink(url);
  const label = <bdi>{name || 'Attachment'}</bdi>;
  return (
    <p className="attachment">
      <Paperclip />
      {link ? (
        <>
          <a href={link.href} target="_blank" rel="noopener noreferrer">
            {label}
          </a>
          <small>{link.host}</small>
        </>
      ) : (
        label
      )}
    </p>
  );
}

function Message({ author, at, subject, text, attachments = [] }: Entry): ReactNode {
  const [isWhole, setWhole] = useState(text.length <= shownAtFirst);
  return (
    <article className={`message ${author}`}>
      <header>
        <strong>{authors[author]}</strong> <Time at={at} />
      </header>
      {subject && (
        <p className="prose subject" dir="auto">
          {subject}
        </p>
      )}
      <p className="prose" dir="auto">
        {isWhole ? text : `${text.slice(0, shownAtFirst)}…`}
      </p>
      {!isWhole && <Button onPress={() => setWhole(true)}>Show the whole message</Button>}
      {attachments.map((attachment, index) => (
        <AttachmentLine key={index} {...attachment} />
      ))}
    </article>
  );
}

/** Stays scrolled to the start of what the customer wrote last. */
export function Thread({ entries }: { entries: Entry[] }): ReactNode {
  const thread = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const written = thread.current?.querySelectorAll<HTMLElement>('.customer') ?? [];
    thread.current?.scrollTo(0, written[written.length - 1]?.offsetTop ?? 0);
  }, [entries.length]);
  return (
    <div ref={thread} className="thread" role="log" aria-label="Messages" tabIndex={0}>
      {entries.map((entry) => (
        <Message key={`${entry.author} ${entry.id}`} {...entry} />
      ))}
    </div>
  );
}

export function ConversationPanel({ conversation }: { conversation: ConversationView }): ReactNode {
  const entries: Entry[] = [
    ...conversation.messages.map((message) => ({ ...message, at: message.receivedAt })),
    ...conversation.case.replies.map(({ id, text, sentAt }) => ({
      id,
      text,
      at: sentAt,
      author: 'assistant' as const,
    })),
  ].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
  return (
    <Panel title="Conversation" aside={<small>{inWords(conversation.channel)}</small>}>
      <Thread entries={entries} />
    </Panel>
  );
}
