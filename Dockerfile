FROM python:3.11-slim
RUN --mount=target=/source pip install --no-cache-dir /source && useradd --create-home onefold
USER onefold
WORKDIR /home/onefold
EXPOSE 8000
ENTRYPOINT ["onefold"]
CMD ["--help"]
