FROM python:3.13-slim

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --uid 10001 terningbowling \
    && install -d -o terningbowling /data

USER 10001
# The default database is a file in the working directory. This variable has the bot refuse to start unless that is
# mounted. A VOLUME line would defeat that, with a mount that the next container does not get.
WORKDIR /data
ENV TERNINGBOWLING_IMAGE=1
HEALTHCHECK --interval=60s --start-period=150s CMD ["terningbowling", "doctor", "--running"]
ENTRYPOINT ["terningbowling"]
