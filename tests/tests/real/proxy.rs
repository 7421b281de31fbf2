//! A TCP proxy that passes every request on whole, and hangs up in place of every third response, and of the
//! response to the first deletion.

use std::sync::{Arc, Mutex};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    pub responses: u32,
    pub cut: u32,
    /// Create requests that the server accepted.
    pub creates: u32,
    pub creates_cut: u32,
    pub deletes: u32,
}

#[derive(Clone)]
pub struct Proxy {
    pub url: String,
    /// How a create request starts, and a delete request.
    create: &'static str,
    delete: &'static str,
    /// `None` while every response passes.
    tally: Arc<Mutex<Option<Tally>>>,
}

impl Proxy {
    pub async fn start(server_url: &str, create: &'static str, delete: &'static str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let proxy =
            Self { url: format!("http://{}", listener.local_addr().unwrap()), create, delete, tally: Arc::default() };
        let (relays, server) = (proxy.clone(), server_url.trim_start_matches("http://").to_owned());
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relays.clone().relay(client, TcpStream::connect(&server).await.unwrap()));
            }
        });
        proxy
    }

    pub fn start_cutting(&self) {
        *self.tally.lock().unwrap() = Some(Tally::default());
    }

    pub fn tally(&self) -> Tally {
        self.tally.lock().unwrap().unwrap_or_default()
    }

    /// In HTTP/1.1 the two sides take turns, so the first bytes that follow a request start its response.
    async fn relay(self, mut client: TcpStream, mut server: TcpStream) -> std::io::Result<()> {
        let (mut request, mut up, mut down) = (Vec::new(), [0; 8192], [0; 8192]);
        loop {
            tokio::select! {
                read = client.read(&mut up) => {
                    let bytes = &up[..read?];
                    if bytes.is_empty() {
                        return Ok(());
                    }
                    request.extend_from_slice(bytes);
                    server.write_all(bytes).await?;
                }
                read = server.read(&mut down) => {
                    let bytes = &down[..read?];
                    if bytes.is_empty() || (!request.is_empty() && self.cuts(&request, bytes)) {
                        return Ok(());
                    }
                    request.clear();
                    client.write_all(bytes).await?;
                }
            }
        }
    }

    fn cuts(&self, request: &[u8], response: &[u8]) -> bool {
        let mut tally = self.tally.lock().unwrap();
        let Some(tally) = tally.as_mut() else { return false };
        tally.responses += 1;
        let deletes = request.starts_with(self.delete.as_bytes());
        tally.deletes += u32::from(deletes);
        let cut = tally.responses % 3 == 0 || (deletes && tally.deletes == 1);
        let created = request.starts_with(self.create.as_bytes()) && response.starts_with(b"HTTP/1.1 2");
        tally.cut += u32::from(cut);
        tally.creates += u32::from(created);
        tally.creates_cut += u32::from(created && cut);
        cut
    }
}
