FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/whilst
COPY requirements.txt requirements-ocr.txt requirements-thorough.txt ./
RUN /opt/whilst/bin/pip install --no-cache-dir -r requirements-thorough.txt
COPY . /source
RUN /opt/whilst/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim-bookworm
# LibreOffice reads legacy .doc exhibits.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libreoffice-writer \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 whilst \
    && install -d -o whilst -g whilst -m 700 /data
COPY --from=build /opt/whilst /opt/whilst
ENV PATH=/opt/whilst/bin:$PATH WHILST_DATA=/data PYTHONUNBUFFERED=1
USER whilst
WORKDIR /home/whilst
VOLUME /data
EXPOSE 8000
# Publish the port on the host's loopback alone: -p 127.0.0.1:8000:8000
CMD ["whilst", "serve", "--address", "0.0.0.0"]
