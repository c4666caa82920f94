//! Sends mails over SMTP one at a time, and tells as nearly as can be known whether each one went.

use std::io::ErrorKind;
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use lettre::Address;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS, Mechanism};
use lettre::transport::smtp::client::{AsyncSmtpConnection, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use lettre::transport::smtp::extension::{ClientId, MailParameter};

use super::account::MailAccount;
use super::connection::{Connection, UNCHECKED, classify, with_timeout};
use super::error::{MailError, MailResult};
use super::password::Password;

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
            let mut connection =
                AsyncSmtpConnection::connect_with_transport(Box::new(stream), &us).await.map_err(declined)?;
            if !is_encrypted && connection.can_starttls() {
                let tls = TlsParameters::new(server.host.clone()).map_err(|_| UNCHECKED)?;
                connection.starttls(tls, &us).await.map_err(declined)?;
            } else if !is_encrypted && !server.is_loopback() {
                return Err(MailError::NoTls);
            }
            Ok(Self { connection, socket })
        };
        let mut smtp = with_timeout(0, greet).await?;
        let offered = smtp.connection.server_info().get_auth_mechanism(&[Mechanism::Plain, Mechanism::Login]);
        if offered.is_some() {
            let credentials = Credentials::new(account.user.clone(), password.get(account)?);
            // The server's words are left out, since they might repeat the password.
            let wrong = |error: Error| match error.status() {
                Some(code) if error.is_transient() => MailError::Declined(code.to_string()),
                Some(_) => MailError::WrongPassword,
                None => declined(error),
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
        let address = |typed: &str| {
            typed.parse::<Address>().map_err(|_| MailError::Refused(format!("{typed} is no address")))
        };
        let introduce = async {
            let is_plain = from.is_ascii() && to.iter().all(|address| address.is_ascii());
            let options = (!is_plain).then_some(MailParameter::SmtpUtfEight).into_iter().collect();
            let of_sender = if is_plain { declined } else { refused };
            connection.command(Mail::new(Some(address(from)?), options)).await.map_err(of_sender)?;
            for typed in to {
                connection.command(Rcpt::new(address(typed)?, Vec::new())).await.map_err(refused)?;
            }
            connection.command(Data).await.map_err(refused)
        };
        with_timeout(0, introduce).await?;

        let mut is_ended = false;
        // lettre writes the closing dot when this iterator ends.
        let pause = std::iter::from_fn(|| {
            is_ended = is_still_there(socket) && begin();
            if !is_ended {
                socket.shutdown(Shutdown::Both).ok();
            }
            None
        });
        let sent = with_timeout(mail.len(), async {
            connection.message_iter([mail].into_iter().chain(pause)).await.map_err(refused)
        });
        match sent.await {
            Err(MailError::Disconnected | MailError::TimedOut | MailError::Protocol) if is_ended => {
                Err(MailError::InDoubt)
            }
            result => result.map(drop),
        }
    }

    pub async fn close(mut self) {
        tokio::time::timeout(Duration::from_secs(2), self.connection.quit()).await.ok();
    }
}

/// Whether the server is still connected. It waits first, since the system buffers a mail and sees a cut only later.
fn is_still_there(socket: &TcpStream) -> bool {
    std::thread::sleep(Duration::from_millis(150));
    socket.peek(&mut [0]).map_or_else(|error| error.kind() == ErrorKind::WouldBlock, |bytes| bytes > 0)
}

fn declined(error: Error) -> MailError {
    let reason = std::error::Error::source(&error).map(ToString::to_string);
    match error.status() {
        Some(code) => MailError::Declined(format!("{code} {}", reason.unwrap_or_default())),
        None if error.is_response() && !error.to_string().contains("incomplete") => MailError::Protocol,
        None => classify(error),
    }
}

/// Classifies an SMTP error about one mail, by the reply codes of RFC 5321 and RFC 3463.
fn refused(error: Error) -> MailError {
    let code = error.status().map(u16::from);
    let reply = std::error::Error::source(&error).map(ToString::to_string).unwrap_or_default();
    let is_full = reply.contains(".2.2 ") || matches!(code, Some(452 | 552)) && !reply.contains(".3.4 ");
    match declined(error) {
        MailError::Declined(words) if code != Some(421) => {
            if is_full {
                MailError::MailboxFull(words)
            } else {
                MailError::Refused(words)
            }
        }
        other => other,
    }
}
