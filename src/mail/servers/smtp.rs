//! Sends mails over SMTP one at a time, and tells as nearly as can be known whether each one went.

use std::cell::Cell;
use std::io::ErrorKind;
use std::net::{Shutdown, TcpStream};
use std::pin::pin;
use std::time::Duration;

use lettre::Address;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS, Mechanism};
use lettre::transport::smtp::client::{AsyncSmtpConnection, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use lettre::transport::smtp::extension::{ClientId, MailParameter};
use tokio::time::timeout;

use super::account::MailAccount;
use super::connection::{Connection, UNCHECKED, classify, with_timeout};
use super::error::{MailError, MailResult, TIME_TO_ACCEPT};
use super::password::Password;
use super::refusals::{self, ServerRefusal, SmtpStep};

pub struct Smtp {
    connection: AsyncSmtpConnection,
    socket: TcpStream,
}

impl Smtp {
    pub async fn open(account: &MailAccount, password: &mut Password) -> MailResult<Self> {
        let server = &account.send;
        let us = ClientId::default();
        let greet = async {
            let Connection { stream, is_encrypted, socket } = Connection::open(server).await?;
            let mut connection = AsyncSmtpConnection::connect_with_transport(Box::new(stream), &us)
                .await
                .map_err(at(SmtpStep::Greeting))?;
            if !is_encrypted && connection.can_starttls() {
                let tls = TlsParameters::builder(server.host.clone())
                    .dangerous_accept_invalid_certs(server.is_loopback())
                    .dangerous_accept_invalid_hostnames(server.is_loopback());
                connection
                    .starttls(tls.build().map_err(|_| UNCHECKED)?, &us)
                    .await
                    .map_err(at(SmtpStep::Greeting))?;
            } else if !is_encrypted && !server.is_loopback() {
                return Err(MailError::NoTls);
            }
            Ok(Self { connection, socket })
        };
        let mut smtp = with_timeout(0, greet).await?;
        let offered = smtp.connection.server_info().get_auth_mechanism(&[Mechanism::Plain, Mechanism::Login]);
        if offered.is_some() {
            let credentials = Credentials::new(account.user.clone(), password.get(account)?);
            // Only the server's codes are passed on, since its words might repeat the password.
            let wrong = |error| match at(SmtpStep::SignIn)(error) {
                MailError::Refused(refusal, words) => {
                    let is_a_code = |word: &&str| {
                        word.len() <= 8 && word.chars().all(|sign| sign.is_ascii_digit() || sign == '.')
                    };
                    MailError::Refused(
                        refusal,
                        words.split(' ').take(2).take_while(is_a_code).collect::<Vec<_>>().join(" "),
                    )
                }
                other => other,
            };
            with_timeout(0, async {
                smtp.connection.auth(DEFAULT_MECHANISMS, &credentials).await.map_err(wrong)
            })
            .await?;
        }
        Ok(smtp)
    }

    /// Sends one mail. `begin` is called just before the closing dot that makes the mail go, and false cancels it.
    pub async fn send(
        &mut self,
        from: &str,
        to: &[String],
        mail: &[u8],
        begin: &mut dyn FnMut() -> bool,
    ) -> MailResult<()> {
        let Self { connection, socket } = self;
        let address = |typed: &str, refusal| {
            typed
                .parse::<Address>()
                .map_err(|_| MailError::Refused(refusal, format!("{typed} is no address")))
        };
        let introduce = async {
            let is_plain = from.is_ascii() && to.iter().all(|address| address.is_ascii());
            let options = (!is_plain).then_some(MailParameter::SmtpUtfEight).into_iter().collect();
            // A server that takes only ASCII addresses refuses the sender for a recipient's sake.
            let step = if is_plain || !from.is_ascii() { SmtpStep::Sender } else { SmtpStep::Recipient };
            connection
                .command(Mail::new(Some(address(from, ServerRefusal::SenderRefused)?), options))
                .await
                .map_err(at(step))?;
            for typed in to {
                let recipient = Rcpt::new(address(typed, ServerRefusal::BadAddress)?, Vec::new());
                connection.command(recipient).await.map_err(at(SmtpStep::Recipient))?;
            }
            connection.command(Data).await.map_err(at(SmtpStep::Message))
        };
        with_timeout(0, introduce).await?;
        let is_ended = Cell::new(false);
        // lettre writes the closing dot when this iterator ends.
        let pause = std::iter::from_fn(|| {
            is_ended.set(is_still_there(socket) && begin());
            if !is_ended.get() {
                socket.shutdown(Shutdown::Both).ok();
            }
            None
        });
        let mut sending = pin!(async {
            connection.message_iter([mail].into_iter().chain(pause)).await.map_err(at(SmtpStep::Message))
        });
        let mut sent = with_timeout(mail.len(), &mut sending).await;
        if is_ended.get() && matches!(sent, Err(MailError::TimedOut)) {
            sent = timeout(TIME_TO_ACCEPT, sending).await.unwrap_or(Err(MailError::TimedOut));
        }
        match sent {
            Err(MailError::Disconnected | MailError::TimedOut | MailError::Protocol) if is_ended.get() => {
                Err(MailError::InDoubt)
            }
            result => result.map(drop),
        }
    }

    pub async fn close(mut self) {
        timeout(Duration::from_secs(2), self.connection.quit()).await.ok();
    }
}

/// Whether the server is still connected. It waits first, since the system buffers a mail and sees a cut only later.
fn is_still_there(socket: &TcpStream) -> bool {
    std::thread::sleep(Duration::from_millis(150));
    socket.peek(&mut [0]).map_or_else(|error| error.kind() == ErrorKind::WouldBlock, |bytes| bytes > 0)
}

/// Returns the function that classifies an error at one step of the session.
fn at(step: SmtpStep) -> impl Fn(Error) -> MailError {
    move |error| match error.status() {
        Some(code) => {
            let text = std::error::Error::source(&error).map(ToString::to_string).unwrap_or_default();
            MailError::Refused(refusals::from_smtp(step, code.into(), &text), format!("{code} {text}"))
        }
        None if error.is_response() && !error.to_string().contains("incomplete") => MailError::Protocol,
        None => classify(error),
    }
}
